"""Speed goals, each a ratio of two contestants measured side by side. Run with `make bench`."""
