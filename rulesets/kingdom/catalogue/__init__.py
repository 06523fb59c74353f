"""Tactics, boons, resources, abilities and conditions, as data."""
