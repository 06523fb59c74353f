"""The steps of a round, a module each. They change the copy of the battle that their `Play` holds."""
