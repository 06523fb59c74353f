"""Tug of war: a sixth ruleset, as a Django app of its own. It edits no file of the product."""
