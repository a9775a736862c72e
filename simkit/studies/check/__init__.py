"""The check study."""
