"""Battles of divisions, in a campaign."""
