"""Estimates become findings, charts, HTML and Markdown."""
