"""A quick battle for three zones."""
