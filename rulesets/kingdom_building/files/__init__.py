"""Kingdoms as files: our own format, and Kingdom-Manager's."""
