"""Knights in battle: each player's character lives through the fight."""
