"""Cut a run into chunks, play them, store them, and open or replay what was stored."""
