"""The studio: a local server, the page in `static/`, and the `jobs/` that its worker processes do."""
