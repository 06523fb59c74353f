from theater.models.appointment import Appointment
from theater.models.discord import Channel, Post
from theater.models.journal import JournalEntry
from theater.models.map import Dispatch, Map, Picture
from theater.models.time import LONGEST_ADVANCE, MOST_HOURS, Advance, Schedule

__all__ = [
    "LONGEST_ADVANCE",
    "MOST_HOURS",
    "Advance",
    "Appointment",
    "Channel",
    "Dispatch",
    "JournalEntry",
    "Map",
    "Picture",
    "Post",
    "Schedule",
]
