"""What a captor does with a commander, and with prisoners."""
