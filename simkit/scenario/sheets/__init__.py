"""Card sheets: deck lists whose other columns a game reads, and whose rows may be new cards."""
