"""The file that a designer starts from."""
