"""The bestiary: creatures, and troops by race and class, from which armies are raised."""
