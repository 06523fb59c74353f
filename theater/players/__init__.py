"""What players see outside battles, and the GM's pages about them."""
