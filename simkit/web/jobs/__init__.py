"""What the studio's worker processes do. The server imports none of it, and so never runs a game's code."""
