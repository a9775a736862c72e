"""The built-in games. Each is a folder that exports `GAME`, named as the game is but with underscores."""
