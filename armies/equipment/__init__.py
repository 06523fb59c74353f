"""Buying, transferring, storing and selling an army's resources."""
