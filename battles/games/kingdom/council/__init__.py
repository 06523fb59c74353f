"""The war council: odds that are worked out beside the site, and read by its pages."""
