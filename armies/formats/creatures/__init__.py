"""Reading the stat block of one creature, of which an army can be made."""
