"""A kingdom's turn: a phase at a time with its dice and questions, or all at once with nobody there."""
