"""The game contract, and the machinery that compiles and plays any game that keeps it."""
