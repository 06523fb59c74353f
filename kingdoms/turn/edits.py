"""The GM's ways around the order of the turn."""

from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from campaigns.history import chronicle
from kingdoms.editing import Edit
from kingdoms.models import Kingdom
from rulesets.kingdom_building import sheet, turn
from rulesets.kingdom_building.play import Play


class OpenTurn(Edit):
    """Opens one more turn, without any time passing."""

    title = _("Play a turn now")
    returns_to = "turn"

    def apply(self, record: Kingdom, play: Play) -> None:
        if record.phase:
            raise chronicle.Stale
        turn.open_turn(play.kingdom)


class SkipPhase(Edit):
    title = _("Skip this phase")
    returns_to = "turn"

    def apply(self, record: Kingdom, play: Play) -> None:
        kingdom = play.kingdom
        if not record.phase:
            raise chronicle.Stale
        if not kingdom.turn.phase:
            turn.open_turn(kingdom)
            record.played_until += 1
        phases = [*turn.PHASE_NAMES, ""]
        following = phases[phases.index(kingdom.turn.phase) + 1]
        kingdom.turn = replace(kingdom.turn, phase=following)
        if following == "edicts":
            kingdom.turn = replace(kingdom.turn, edict_size=sheet.size(kingdom))
        if not following:
            kingdom.turn = replace(kingdom.turn, used={})
            kingdom.history += (turn.record_of(kingdom),)
