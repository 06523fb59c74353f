"""Whether a battle of knights, as it has been laid out, is one that the rules can play."""

import re

from rulesets.core import limits
from rulesets.core.scripts import require_distinct, within
from rulesets.core.text import Refusal, phrase, require_between, require_one_of
from rulesets.knights import sheets, tables
from rulesets.knights.sheets import KnightSheet
from rulesets.knights.state import BATTALIONS, ENEMY, OWN, Battle, Knight, mustered

MOST_ROUNDS = 12
SKIRMISH_ROUNDS = (1, 5)
MOST_FIGHTERS = 1_000_000
MOST_GUARDS = 10


def knight_of(key: str, sheet: KnightSheet, hp: int, band: str, *, chirurgery: bool = False) -> Knight:
    """Make a player's knight as he enters a battle, with these hp and in this band."""
    fresh = mustered(key, sheet)
    return Knight(key, sheet, hp, fresh.armor, fresh.mounted, fresh.has_lance, chirurgery=chirurgery, band=band)


def check_rounds(battle: Battle, rounds: int) -> None:
    if battle.is_skirmish:
        require_between(
            rounds, *SKIRMISH_ROUNDS, phrase("With so few fighters it is a skirmish, whose rounds"), "rounds"
        )
    require_between(rounds, 0, MOST_ROUNDS, phrase("Rounds"), "rounds")


def check_battle(battle: Battle) -> None:
    tables.check_tables(battle.catalogue.tables)
    if len({side.key for side in battle.sides}) != 2:
        raise Refusal(phrase("The knights and their enemy must be two different sides."), "enemy")
    _check_knights(battle)
    _check_officers(battle)
    check_rounds(battle, battle.rounds)
    limits.require_at_most(len(battle.catalogue.foes), limits.ENTRIES_IN_A_FILE, phrase("foes"))
    for key, foe in battle.catalogue.foes.items():
        with within(foe.name or key):
            require_distinct([key] if foe.name in ("", key) else [key, foe.name])
            sheets.check_sheet(foe)
    enemy = battle.opposition
    for key in (enemy.ranks, enemy.champion, enemy.commander, enemy.guard):
        require_one_of(key, battle.catalogue.foes, phrase("foe"))
    require_between(enemy.guards, 0, MOST_GUARDS, phrase("Guards"), "guards")


def _check_knights(battle: Battle) -> None:
    if not battle.knights:
        raise Refusal(phrase("A battle needs at least one player’s knight."), "who")
    limits.require_at_most(len(battle.knights), limits.ARMIES_IN_A_BATTLE, phrase("knights in this battle"))
    require_distinct(knight.name for knight in battle.knights)
    for knight in battle.knights:
        with within(knight.name):
            if knight.key in (OWN, ENEMY) or re.fullmatch(r"unit-\d+", knight.key):
                raise Refusal(phrase("A battle file uses that name for an army or a unit."))
            sheets.check_sheet(knight.sheet)
            require_between(knight.hp, knight.sheet.swoons_under, knight.sheet.hp_max, phrase("To fight, hp"))
            require_one_of(knight.band, (band.key for band in battle.bands), phrase("unit"))


def _check_officers(battle: Battle) -> None:
    limits.require_at_most(len(battle.bands), limits.ARMIES_IN_A_BATTLE, phrase("units in this battle"))
    for army, knights in zip(battle.armies, (battle.knights, []), strict=True):
        require_between(army.fighters, max(1, len(knights)), MOST_FIGHTERS, phrase("Fighters"))
        for officer in (army.commander, *army.battalions):
            require_between(officer.battle, 0, 99, phrase("Battle skill"))
            if officer.knight and officer.knight not in (knight.key for knight in knights):
                raise Refusal(phrase("A knight who commands must be one of those who fight on that side."))
    posts = [officer.knight for officer in battle.armies[0].battalions if officer.knight]
    if len(set(posts)) < len(posts):
        raise Refusal(phrase("A knight can command only one battalion."))
    for band in battle.bands:
        require_between(band.leader.battle, 0, 99, phrase("Battle skill"))
        require_between(band.followers, 0, MOST_FIGHTERS, phrase("Followers"))
        require_between(band.battalion + 1, 1, BATTALIONS, phrase("Battalion"))
        if band.leader.knight and band.leader.knight not in (
            each.key for each in battle.knights if each.band == band.key
        ):
            raise Refusal(phrase("A knight who leads a unit must ride in it."))
