"""Knights, their foes and their tables."""
