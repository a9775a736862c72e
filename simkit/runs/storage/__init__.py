"""A run's folder: its manifest and Parquet parts, and how they are written and read."""
