"""The tune study."""
