"""Kingdom warfare: armies and commanders, in tactical, ranged and melee phases."""
