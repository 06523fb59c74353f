"""Reading and writing battle files."""
