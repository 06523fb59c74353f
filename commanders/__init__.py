"""Commanders, their boons and their fates."""
