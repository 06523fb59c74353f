"""Levies and mercenaries, and the manpower that they draw on."""
