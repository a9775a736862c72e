"""From what users typed or saved to settings that are not yet checked."""
