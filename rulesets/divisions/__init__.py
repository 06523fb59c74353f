"""An umpired campaign of divisions, and its battles in three sectors."""
