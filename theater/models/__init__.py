from theater.models.appointment import Appointment
from theater.models.map import Dispatch, Map, Picture
from theater.models.time import LONGEST_ADVANCE, MOST_HOURS, Advance, Schedule

__all__ = ["LONGEST_ADVANCE", "MOST_HOURS", "Advance", "Appointment", "Dispatch", "Map", "Picture", "Schedule"]
