"""Skirmishes, in a campaign."""
