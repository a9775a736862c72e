"""What a game declares: its state, cards, moves, options and limits."""
