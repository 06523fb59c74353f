"""Tactics, boons, resources, abilities and conditions: an admin's edits of the stock ones, and a campaign's own."""
