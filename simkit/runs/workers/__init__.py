"""Who plays the chunks: this machine's threads, or a Dask cluster."""
