"""Training the learned player: survey the game, choose what to show it, and let it play itself."""
