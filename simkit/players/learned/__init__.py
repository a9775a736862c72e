"""The player that learns any game by playing itself. `simkit/learning/` trains it."""
