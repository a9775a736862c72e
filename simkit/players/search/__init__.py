"""The player that guesses at what it cannot see, and plays each move out."""
