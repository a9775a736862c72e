"""The command line: arguments, progress, printing and exit codes, over the public functions."""
