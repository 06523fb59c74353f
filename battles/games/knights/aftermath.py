"""Each knight's Glory, wounds and fate go to his sheet, as the GM amends them."""

from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec import Struct
from msgspec.structs import replace

from armies.models import Knight
from armies.models.knights import Passion
from battles.engine import aftermath, start
from battles.engine.aftermath import Amendments
from battles.forms.validators import checked_by
from battles.models import Battle
from campaigns.access import Seat
from rulesets.core.dice import Dice
from rulesets.core.play import figure, public
from rulesets.core.visibility import Viewer
from rulesets.knights import ending, sheets, state
from rulesets.knights.glossary import STATUSES
from rulesets.knights.rolls import Play, word


class Lot(Struct, frozen=True, forbid_unknown_fields=True):
    glory: int
    hp: int
    status: Knight.Status
    chirurgery: bool
    pounds: int | None = None
    """Of plunder. None in an aftermath that the first release proposed."""


def proposed(battle: Battle) -> dict[str, Lot]:
    return msgspec.convert(battle.aftermath, dict[str, Lot])


def _lot(knight: state.Knight) -> Lot:
    status = Knight.Status(knight.status) if knight.status in Knight.Status.values else Knight.Status.FREE
    return Lot(
        min(knight.glory, sheets.MOST_GLORY - knight.sheet.glory),
        max(0, knight.hp),
        Knight.Status.RECOVERING if knight.status == "unconscious" else status,
        knight.chirurgery,
        knight.pounds,
    )


def _lots(battle: Battle) -> dict[str, Lot]:
    """Read the proposal, and fill in the plunder if it lacks that."""
    ended = battle.state()
    return {
        key: replace(lot, pounds=ended.knight(key).pounds) if lot.pounds is None else lot
        for key, lot in proposed(battle).items()
    }


def reckon(seat: Seat, battle: Battle) -> None:
    aftermath.propose(battle, lambda dice: ({each.key: _lot(each) for each in battle.state().knights}, []))


class LotsForm(Amendments):
    def __init__(self, data: Any, battle: Battle, viewer: Viewer) -> None:
        super().__init__(data)
        self.knights, lots = battle.state().knights, _lots(battle)
        for number, knight in enumerate(self.knights):
            fields = {
                "glory": forms.IntegerField(
                    label=_("Glory earned"), validators=checked_by(sheets.check_glory_earned, knight.sheet)
                ),
                "hp": forms.IntegerField(label=_("Present hp"), validators=checked_by(sheets.check_hp, knight.sheet)),
                "status": forms.ChoiceField(label=_("Status"), choices=Knight.Status.choices),
                "chirurgery": forms.BooleanField(label=_("Needs chirurgery"), required=False),
                "pounds": forms.IntegerField(label=_("Plunder (pounds)"), min_value=0, max_value=sheets.MOST_POUNDS),
            }
            for name, field in fields.items():
                field.initial, self.fields[f"lot{number}-{name}"] = getattr(lots[knight.key], name), field

    @property
    def by_knight(self) -> dict[str, list[forms.BoundField]]:
        return {
            each.key: [self[f"lot{number}-{name}"] for name in ("glory", "pounds", "hp", "chirurgery", "status")]
            for number, each in enumerate(self.knights)
        }

    def amended(self) -> dict[str, Lot]:
        return {
            key: Lot(**{field.name.partition("-")[2]: self.cleaned_data[field.name] for field in fields})
            for key, fields in self.by_knight.items()
        }


def settle(seat: Seat, battle: Battle) -> None:
    records = {each.key: each for each in Knight.roster(seat.campaign).filter(key__in=battle.forces.values())}
    lots, play = _lots(battle), Play(battle.state().fork(), Dice())
    for knight in play.battle.knights:
        if (lot := lots[knight.key]) != _lot(knight):
            before = _lot(knight)
            knight.glory, knight.hp, knight.chirurgery = lot.glory, lot.hp, lot.chirurgery
            knight.pounds = lot.pounds or 0
            if lot.status != before.status:
                knight.status = msgspec.convert(
                    lot.status.value if lot.status.value in STATUSES else "gone", state.Status
                )
            play.tell(
                "amended",
                knight,
                glory=public(lot.glory),
                left=figure(knight, "hp", f"{lot.hp}/{knight.sheet.hp_max}"),
                status=word(f"status:{knight.status}") if lot.status != before.status else None,
                pounds=public(knight.pounds) if lot.pounds != before.pounds else None,
                **ending.amendment_facts(play.battle, knight),
            )
    play.tell("applied")
    with aftermath.settling(seat, battle, play.events, play.battle) as recorder:
        for knight in battle.state().knights:
            record, lot = records[battle.forces[knight.key]], lots[knight.key]
            record.hp, record.status, record.chirurgery = (
                min(lot.hp, record.siz + record.con),
                lot.status.value,
                lot.chirurgery,
            )
            record.glory, record.pounds, record.has_fought = (
                record.glory + lot.glory,
                record.pounds + (lot.pounds or 0),
                True,
            )
            record.passions = msgspec.to_builtins(
                [_tested(each, knight) for each in msgspec.convert(record.passions, list[Passion])]
            )
            start.release(recorder, record)


def _tested(passion: Passion, knight: state.Knight) -> Passion:
    if passion.name != knight.passion:
        return passion
    return replace(passion, score=knight.sheet.passions[passion.name], check=passion.check or bool(knight.inspired_in))
