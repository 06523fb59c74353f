"""What the winner does with a town that has fallen, and the pillage of land."""
