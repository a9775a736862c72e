"""Effects as a sheet writes them, and as the table of steps that rules carry out."""
