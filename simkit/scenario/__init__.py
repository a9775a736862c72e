"""Scenario files, deck lists and overrides become one validated, frozen `Scenario`."""
