from typing import Any

from battles.games.interface import Game
from battles.games.zones import aftermath, setup
from battles.games.zones.setup_form import SetupForm
from battles.games.zones.tools import TOOLS
from battles.games.zones.upload import ZonesUpload
from battles.screen.screen import Screen
from rulesets.core.text import phrase as _
from rulesets.zones.view import Field


def draw(field: Field, screen: Screen | None, losses: aftermath.LossesForm | None) -> dict[str, Any]:
    lots = losses.rows if losses else {}
    return {"lots": [(losses.armies[key].name, lot) for key, lot in lots.items() if losses and key in losses.armies]}


ZONES = Game(
    name="zones",
    title=_("Three zones"),
    about=_("A battle in five minutes: six units a side, with Force and Morale."),
    setup_form=SetupForm,
    lay_out=setup.lay_out,
    warnings=setup.warnings,
    draw=draw,
    tools=TOOLS,
    reckon=aftermath.reckon,
    aftermath_form=aftermath.LossesForm,
    settle=aftermath.settle,
    upload=ZonesUpload,
    check=lambda battle: (setup.setup_of(battle), battle.aftermath and aftermath.proposed(battle)),
)
