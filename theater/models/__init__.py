from theater.models.map import Dispatch, Map, Picture
from theater.models.time import LONGEST_ADVANCE, MOST_HOURS, Advance, Schedule

__all__ = ["LONGEST_ADVANCE", "MOST_HOURS", "Advance", "Dispatch", "Map", "Picture", "Schedule"]
