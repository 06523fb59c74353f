"""What is particular to kingdom battles: their setup, the GM's tools and the aftermath."""
