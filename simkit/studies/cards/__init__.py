"""The cards study."""
