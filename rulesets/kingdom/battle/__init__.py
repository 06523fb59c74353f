"""A battle: its state, its commands, the steps of a round, and the aftermath."""
