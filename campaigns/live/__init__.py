"""Live updates: telling open pages that their campaign has changed."""
