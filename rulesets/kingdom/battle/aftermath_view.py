"""An army's lot, in words, as one viewer may see it."""

from collections.abc import Iterator

from msgspec.structs import replace

from rulesets.core.text import Phrase, Text, signed
from rulesets.core.text import phrase as _
from rulesets.core.visibility import NAME, SecretTag, Viewer
from rulesets.kingdom.battle.aftermath import Lot
from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.battle.view import Card
from rulesets.kingdom.campaign.books import deserts
from rulesets.kingdom.glossary import FATES, STATUSES

ENDINGS: dict[str, Text] = {
    "defeated": _("It is destroyed, and stays only in the records."),
    "routed": _("It is routed, and cannot start a battle until it is rallied."),
    "withdrawn": _("It withdrew in good order."),
    "fighting": _("It still holds the field."),
}


def card_after(card: Card, lot: Lot) -> Card:
    health = card.health and replace(card.health, hp=0 if lot.status == "defeated" else lot.hp)
    return replace(card, status=lot.status, status_words=STATUSES[lot.status], health=health)


def describe_lot(battle: Battle, lot: Lot, viewer: Viewer) -> list[Text]:
    force = battle.force(lot.army)
    assert force
    return [line for figure, line in _lines(force, lot) if viewer.sees(SecretTag(force.key, figure))]


def _lines(force: Force, lot: Lot) -> Iterator[tuple[str, Text]]:
    """Each with the figure that it reveals."""
    army = force.army
    yield NAME, ENDINGS[lot.status]
    if lot.status != "defeated":
        yield from _survivor_lines(force, lot)
    if lot.economy or lot.loyalty or lot.stability:
        scores = {"economy": signed(lot.economy), "loyalty": signed(lot.loyalty), "stability": signed(lot.stability)}
        yield "kingdom", _("Its kingdom takes Economy {economy}, Loyalty {loyalty}, Stability {stability}.", **scores)
    if army.commander and lot.boon_owed:
        yield "commander", _("{commander} earns a boon.", commander=army.commander.name)
    if army.commander and lot.fate:
        yield "commander", Phrase("{commander} {fate}.", {"commander": army.commander.name, "fate": FATES[lot.fate]})


def _survivor_lines(force: Force, lot: Lot) -> Iterator[tuple[str, Text]]:
    if lot.hp != force.hp:
        yield "hp", _("Hp go from {before} to {after}.", before=force.hp, after=lot.hp)
    if lot.morale != force.army.morale:
        yield (
            "morale",
            _("Morale goes from {before} to {after}.", before=signed(force.army.morale), after=signed(lot.morale)),
        )
    if deserts(lot.morale + force.army.morale_penalty):
        yield NAME, _("At that Morale, it disbands.")
    if lot.tactic_owed:
        yield "entries", _("It earns a tactic.")
    if lot.infected:
        yield "entries", _("It carries a disease.")
    if lot.drained:
        yield "entries", _("It is drained for a day.")
