"""The players that fit any game, and the one interface that every player has."""
