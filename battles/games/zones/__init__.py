"""Battles for three zones, in a campaign."""
