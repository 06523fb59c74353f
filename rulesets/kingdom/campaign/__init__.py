"""Between battles: the calendar, recovery, upkeep, and the equipping and reshaping of armies."""
