"""The Event phase."""
