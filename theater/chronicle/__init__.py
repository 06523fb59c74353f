"""The chronicle's pages, and corrections."""
