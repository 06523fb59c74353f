"""An army's result, in words, as one viewer may see it."""

from collections.abc import Iterator

from msgspec.structs import replace

from rulesets.core.text import Phrase, Text, phrase, signed
from rulesets.core.visibility import NAME, SecretTag, Viewer
from rulesets.kingdom.battle.aftermath import ForceResult, toll_for
from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.battle.view import Card
from rulesets.kingdom.campaign.day import deserts
from rulesets.kingdom.glossary import FATES, STATUSES
from rulesets.kingdom.war.settings import NO_WAR, WarRules

ENDINGS: dict[str, Text] = {
    "defeated": phrase("It is destroyed."),
    "routed": phrase("It is routed, and cannot start a battle until it is rallied."),
    "withdrawn": phrase("It withdrew in good order."),
    "fighting": phrase("It still holds the field."),
}


def card_after(card: Card, result: ForceResult) -> Card:
    """Return an army's card with the status and the hp of its result."""
    health = card.health and replace(card.health, hp=0 if result.status == "defeated" else result.hp)
    return replace(card, status=result.status, status_words=STATUSES[result.status], health=health)


def describe_result(battle: Battle, result: ForceResult, viewer: Viewer, war: WarRules = NO_WAR) -> list[Text]:
    force = battle.force(result.army)
    assert force
    lines = [*_lines(force, result), *_toll_lines(force, result, war)]
    return [line for figure, line in lines if viewer.sees(SecretTag(force.key, figure))]


def _toll_lines(force: Force, result: ForceResult, war: WarRules) -> Iterator[tuple[str, Text]]:
    toll = toll_for(force, result, war)
    if toll and toll.prisoners:
        yield "size", phrase("Soldiers lost: {lost}. Dead: {dead}. Prisoners: {prisoners}.", **toll._asdict())
    elif toll and toll.lost:
        yield "hp", phrase("Soldiers lost: {lost}. Dead: {dead}.", lost=toll.lost, dead=toll.dead)


def _lines(force: Force, result: ForceResult) -> Iterator[tuple[str, Text]]:
    """Yield each line of a result, with the figure that the line reveals."""
    army = force.army
    yield NAME, phrase("It never reached the field.") if force.arrives_in else ENDINGS[result.status]
    if result.status != "defeated":
        yield from _survivor_lines(force, result)
    if result.economy or result.loyalty or result.stability:
        scores = {
            "economy": signed(result.economy),
            "loyalty": signed(result.loyalty),
            "stability": signed(result.stability),
        }
        yield (
            "kingdom",
            phrase("Its kingdom takes Economy {economy}, Loyalty {loyalty}, Stability {stability}.", **scores),
        )
    if army.commander and result.boon_owed:
        yield "commander", phrase("{commander} earns a boon.", commander=army.commander.name)
    if army.commander and result.fate:
        yield "commander", Phrase("{commander} {fate}.", {"commander": army.commander.name, "fate": FATES[result.fate]})


def _survivor_lines(force: Force, result: ForceResult) -> Iterator[tuple[str, Text]]:
    if result.hp != force.hp:
        yield "hp", phrase("Hp go from {before} to {after}.", before=force.hp, after=result.hp)
    if result.morale != force.army.morale:
        yield (
            "morale",
            phrase(
                "Morale goes from {before} to {after}.", before=signed(force.army.morale), after=signed(result.morale)
            ),
        )
    if deserts(result.morale + force.army.morale_penalty):
        yield NAME, phrase("At that Morale, it disbands.")
    if result.tactic_owed:
        yield "entries", phrase("It earns a tactic.")
    if result.infected:
        yield "entries", phrase("It carries a disease.")
    if result.drained:
        yield "entries", phrase("It is drained for a day.")
