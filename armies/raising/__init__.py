"""Raising an army, and training it."""
