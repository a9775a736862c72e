"""Deck lists as designers keep them. Whatever could be counted in two ways is refused."""
