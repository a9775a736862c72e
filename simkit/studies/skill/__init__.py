"""The skill study."""
