"""A skirmish on a hex grid, in which it matters where each character looks."""
