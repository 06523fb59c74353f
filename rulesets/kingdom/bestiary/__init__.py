"""What an army is when it is made of a monster, or of one race and class."""
