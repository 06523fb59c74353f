"""Importing armies, from the preview to the saved records."""
