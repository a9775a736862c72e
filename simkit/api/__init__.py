"""The public functions that are not studies, and what they return. `simkit` imports each when it is used."""
