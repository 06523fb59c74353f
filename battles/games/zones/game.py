from typing import Any

from armies.barracks.forms import CasterForm, UnitForm
from armies.barracks.registry import FighterKind
from armies.models import Caster, Unit
from battles.games.interface import Game
from battles.games.zones import aftermath, setup
from battles.games.zones.setup_form import SetupForm
from battles.games.zones.tools import TOOLS
from battles.games.zones.upload import ZonesUpload
from battles.screen.screen import Screen
from campaigns.access import Seat
from rulesets.core.text import phrase
from rulesets.zones.view import BattleView


def draw(seat: Seat, field: BattleView, screen: Screen | None, losses: aftermath.LossesForm | None) -> dict[str, Any]:
    results = losses.rows if losses else {}
    return {
        "results": [
            (losses.armies[key].name, result) for key, result in results.items() if losses and key in losses.armies
        ]
    }


ZONES = Game(
    name="zones",
    title=phrase("Three zones (Legendary Kingdoms)"),
    about=phrase("A battle in five minutes: six units a side, with Force and Morale."),
    setup_form=SetupForm,
    initial_state=setup.initial_state,
    warnings=setup.warnings,
    draw=draw,
    tools=TOOLS,
    propose_aftermath=aftermath.propose_aftermath,
    aftermath_form=aftermath.LossesForm,
    apply_aftermath=aftermath.apply_aftermath,
    upload=ZonesUpload,
    check=lambda battle: (setup.setup_of(battle), battle.aftermath and aftermath.proposed(battle)),
    fighters=(
        FighterKind(Unit, UnitForm, phrase("Units"), phrase("For battles in three zones. Each is about 500 soldiers.")),
        FighterKind(
            Caster, CasterForm, phrase("Casters"), phrase("For battles in three zones. Each casts one spell a round.")
        ),
    ),
)
