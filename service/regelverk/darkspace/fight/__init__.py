"""Whole fights: the track, tests, protection, rallying and machines, joined by one referee."""
