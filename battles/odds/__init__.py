"""Odds: computed by a background process, and shown to one viewer."""
