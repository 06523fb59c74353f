from campaigns.access import Seat
from campaigns.jobs import runner
from kingdoms.models import Kingdom
from kingdoms.turn import unattended


@runner.task(unattended.TASK)
def play_turn(seat: Seat, kingdom: Kingdom) -> None:
    unattended.play_turn(seat, kingdom.key)
