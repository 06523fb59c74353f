"""Notes and arrivals that the GM schedules for a date."""
