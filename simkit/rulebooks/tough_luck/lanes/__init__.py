"""Tough Luck between `basic` players, many games in step."""

from .kernel import LANES

__all__ = ["LANES"]
