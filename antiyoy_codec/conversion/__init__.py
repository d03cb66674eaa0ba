"""Levels to and from JSON, between the formats, and compared across them."""
