"""Healing, food, hardship and time."""
