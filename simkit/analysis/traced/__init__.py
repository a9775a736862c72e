"""Estimates from the games that were traced move by move."""
