"""The forecast of a kingdom's coming turns, which the process for odds works out."""
