"""The campaign seen whole."""
