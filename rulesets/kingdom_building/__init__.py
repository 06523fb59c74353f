"""Kingdom building: the sheet, land, settlements, the turn and its events."""
