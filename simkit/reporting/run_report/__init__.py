"""The balance report of one run."""
