"""Unit types: the templates from which armies are raised."""
