"""Armies and unit types, and the edits of the rules that change them."""
