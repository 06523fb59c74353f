"""The campaign's map, and the forces that move on it."""
