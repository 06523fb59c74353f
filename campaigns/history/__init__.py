"""Recording each change in the chronicle, and undoing it."""
