"""A campaign's catalogue, and edits to its rules."""
