"""What the leaders can do in the Edict and Income phases."""
