"""A built kingdom's settlements: their district grids, and the buildings on offer."""
