"""The manual, served from `docs/` so that it works offline, and the link to it from every page."""
