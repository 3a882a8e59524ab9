"""Importing an actor of Foundry VTT's `mutant-year-zero` system."""
