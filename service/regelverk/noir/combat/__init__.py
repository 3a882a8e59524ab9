"""Attacks, defences and deeds against the defenceless, for the single operations and the fight alike."""
