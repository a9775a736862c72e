"""What the public functions return: DataFrames for scripts, and `to_dict()` for `--json`."""
