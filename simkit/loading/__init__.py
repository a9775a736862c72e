"""Finding, importing, identifying and copying games."""
