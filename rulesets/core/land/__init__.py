"""A plausible land from a seed. It uses whole numbers and its own hashing, so it is the same on every platform."""
