"""A knights' battle's aftermath: each knight's Glory, wounds and fate go to his sheet, as the GM amends them."""

from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec import Struct
from msgspec.structs import replace

from armies.barracks.knights.forms import clean_hp_of_the_dead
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


class ForceResult(Struct, frozen=True, forbid_unknown_fields=True):
    glory: int
    hp: int
    status: Knight.Status
    chirurgery: bool
    pounds: int | None = None
    """The knight's plunder. It is None in an aftermath that the first release proposed."""


def proposed(battle: Battle) -> dict[str, ForceResult]:
    return msgspec.convert(battle.aftermath, dict[str, ForceResult])


def _result(knight: state.Knight) -> ForceResult:
    status = Knight.Status(knight.status) if knight.status in Knight.Status.values else Knight.Status.FREE
    return ForceResult(
        min(knight.glory, sheets.MOST_GLORY - knight.sheet.glory),
        0 if status == Knight.Status.DEAD else max(0, knight.hp),
        Knight.Status.RECOVERING if knight.status == "unconscious" else status,
        knight.chirurgery,
        knight.pounds,
    )


def _results(battle: Battle) -> dict[str, ForceResult]:
    """Read the proposal, and fill in the plunder if it lacks that."""
    ended = battle.state()
    return {
        key: replace(result, pounds=ended.knight(key).pounds) if result.pounds is None else result
        for key, result in proposed(battle).items()
    }


def propose_aftermath(seat: Seat, battle: Battle) -> None:
    aftermath.propose(battle, lambda dice: ({each.key: _result(each) for each in battle.state().knights}, []))


class ResultsForm(Amendments):
    def __init__(self, data: Any, battle: Battle, viewer: Viewer) -> None:
        super().__init__(data)
        self.knights = battle.state().knights
        results = _results(battle)
        for number, knight in enumerate(self.knights):
            fields = {
                "glory": forms.IntegerField(
                    label=_("Glory earned"), validators=checked_by(sheets.check_glory_earned, knight.sheet)
                ),
                "hp": forms.IntegerField(label=_("Current hp"), validators=checked_by(sheets.check_hp, knight.sheet)),
                "status": forms.ChoiceField(label=_("Status"), choices=Knight.Status.choices),
                "chirurgery": forms.BooleanField(label=_("Needs chirurgery"), required=False),
                "pounds": forms.IntegerField(label=_("Plunder (pounds)"), min_value=0, max_value=sheets.MOST_POUNDS),
            }
            for name, field in fields.items():
                field.initial = getattr(results[knight.key], name)
                self.fields[f"result{number}-{name}"] = field

    @property
    def by_knight(self) -> dict[str, list[forms.BoundField]]:
        return {
            each.key: [self[f"result{number}-{name}"] for name in ("glory", "pounds", "hp", "chirurgery", "status")]
            for number, each in enumerate(self.knights)
        }

    def clean(self) -> None:
        for number in range(len(self.knights)):
            clean_hp_of_the_dead(self, f"result{number}-hp", f"result{number}-status")

    def amended(self) -> dict[str, ForceResult]:
        return {
            key: ForceResult(**{field.name.partition("-")[2]: self.cleaned_data[field.name] for field in fields})
            for key, fields in self.by_knight.items()
        }


def play_amendments(battle: Battle) -> Play:
    """Return the ended battle with the GM's amendments made, and an event for each."""
    results = _results(battle)
    play = Play(battle.state().fork(), Dice())
    for knight in play.battle.knights:
        before = _result(knight)
        result = results[knight.key]
        if result == before:
            continue
        knight.glory = result.glory
        knight.hp = result.hp
        knight.chirurgery = result.chirurgery
        knight.pounds = result.pounds or 0
        if result.status != before.status:
            status = result.status.value if result.status.value in STATUSES else "gone"
            knight.status = msgspec.convert(status, state.Status)
        play.tell(
            "amended",
            knight,
            glory=public(result.glory),
            left=figure(knight, "hp", f"{result.hp}/{knight.sheet.hp_max}"),
            status=word(f"status:{knight.status}") if result.status != before.status else None,
            pounds=public(knight.pounds) if result.pounds != before.pounds else None,
            **ending.amendment_facts(play.battle, knight),
        )
    return play


def apply_aftermath(seat: Seat, battle: Battle) -> None:
    records = {each.key: each for each in Knight.roster(seat.campaign).filter(key__in=battle.forces.values())}
    results = _results(battle)
    play = play_amendments(battle)
    play.tell("applied")
    with aftermath.applying(seat, battle, play.events, play.battle) as recorder:
        for knight in battle.state().knights:
            record = records[battle.forces[knight.key]]
            result = results[knight.key]
            record.hp = min(result.hp, record.siz + record.con)
            record.status = result.status.value
            record.chirurgery = result.chirurgery
            record.glory += result.glory
            record.pounds += result.pounds or 0
            record.has_fought = True
            record.passions = msgspec.to_builtins(
                [_tested(each, knight) for each in msgspec.convert(record.passions, list[Passion])]
            )
            start.release(recorder, record)


def _tested(passion: Passion, knight: state.Knight) -> Passion:
    """Return the passion after the battle: with its new score and any experience check, if the knight used it."""
    if passion.name != knight.passion:
        return passion
    return replace(passion, score=knight.sheet.passions[passion.name], check=passion.check or bool(knight.inspired_in))
