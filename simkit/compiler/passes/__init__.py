"""Optimisations that lean on numba's internals. With plain numba, nothing here is imported."""
