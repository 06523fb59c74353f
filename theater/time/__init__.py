"""Advancing the campaign's time."""
