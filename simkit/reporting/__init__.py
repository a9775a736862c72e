"""Estimates become findings, charts and documents. It knows no study."""
