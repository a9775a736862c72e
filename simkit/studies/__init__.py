"""A folder for each study: one question that takes many runs. `interface.py` says what a folder holds."""
