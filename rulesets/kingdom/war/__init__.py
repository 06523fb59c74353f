"""War with stakes: Banneret's own optional rules for levies, sieges, conquest, captives and missions."""
