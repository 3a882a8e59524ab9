"""Mutations and animal powers."""
