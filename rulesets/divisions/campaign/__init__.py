"""Divisions between battles: columns, couriers and patrols, an hour at a time."""
