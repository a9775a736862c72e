"""The built-in games, each in a folder of its own, and the way that any game is found."""
