"""Whole fights: who may do what when. The rolls themselves are those of the other folders."""
