"""Treasuries, settlements, and the kingdoms that are built and played turn by turn."""
