"""The kingdom's sheet, and the GM's changes to it."""
