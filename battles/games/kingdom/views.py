"""The moves that only a kingdom battle has."""

from django.http import Http404, HttpRequest

from battles.engine import steps
from battles.models import Battle
from battles.views.board import move
from campaigns.access import Seat
from rulesets.kingdom.battle.commands import SetPhase
from rulesets.kingdom.ruleset import KINGDOM


@move
def set_phase(request: HttpRequest, seat: Seat, battle: Battle, version: int, ranged: bool) -> None:
    if battle.rules is not KINGDOM:
        raise Http404
    steps.override(seat=seat, battle=battle, version=version, command=SetPhase("ranged" if ranged else "melee"))
