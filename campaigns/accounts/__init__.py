"""Accounts, signing in, and the members of a campaign."""
