"""Battles of knights, in a campaign."""
