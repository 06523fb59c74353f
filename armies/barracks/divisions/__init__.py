"""Divisions, generals and nations."""
