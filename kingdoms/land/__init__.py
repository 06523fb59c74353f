"""A kingdom's hexes, on the campaign's map or as a list."""
