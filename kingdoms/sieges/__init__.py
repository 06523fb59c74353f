"""Garrisons and sieges, and the battles that they lead to."""
