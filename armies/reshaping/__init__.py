"""Combining, splitting and reforming armies."""
