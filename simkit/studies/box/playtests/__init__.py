"""Timed games of real people: reading their sheet, fitting the pace, and checking the simulation by them."""
