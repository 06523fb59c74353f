"""Whether a skirmish, as it has been laid out, is one that the rules can play."""

from collections.abc import Iterator, Sequence

from rulesets.core import hexes, limits
from rulesets.core.hexes import Hex, HexGrid
from rulesets.core.scripts import require_distinct, within
from rulesets.core.text import Refusal, Text, phrase, require_between
from rulesets.skirmish.state import Battle, Character, CharacterSheet, Options

BOARD = (3, 50)
MOST_WEAPONS = 6
LONGEST_REACH = 10
LONGEST_RANGE = 999
GAP = 8
"""How many hexes lie between two sides, in the places that are first proposed."""
SIDE_FACINGS = (0, 3, 1, 4, 2, 5)
"""The proposed facing of each side in turn. The sides face each other in pairs."""
FIGURES: dict[str, tuple[Text, int, int]] = {
    "hp_max": (phrase("Maximum hp"), 1, 9999),
    "movement": (phrase("Movement points"), 0, 99),
    "attack": (phrase("Attack (%)"), 0, 200),
    "dodge": (phrase("Dodge (%)"), 0, 200),
    "block": (phrase("Block (%)"), 0, 200),
    "armor": (phrase("Armor"), 0, 999),
    "initiative": (phrase("Initiative bonus"), -99, 99),
}
SETTINGS: dict[str, tuple[Text, int, int]] = {
    "hex_meters": (phrase("Meters to a hex"), 1, 100),
    "periphery_penalty": (phrase("Penalty from the periphery"), 0, 100),
    "move_cost": (phrase("Cost of moving one hex"), 1, 99),
    "reorient_cost": (phrase("Cost of a Reorient"), 0, 99),
    "attacks": (phrase("Attacks a turn"), 1, 9),
    "opportunity_attacks": (phrase("Opportunity attacks a round"), 0, 9),
    "initiative_die": (phrase("Sides of the initiative die"), 2, 100),
}


def _check_ranges(holder: CharacterSheet | Options, ranges: dict[str, tuple[Text, int, int]]) -> None:
    for field, (label, lowest, highest) in ranges.items():
        require_between(getattr(holder, field), lowest, highest, label, field)


def check_sheet(sheet: CharacterSheet) -> None:
    _check_ranges(sheet, FIGURES)
    limits.require_at_most(len(sheet.weapons), MOST_WEAPONS, phrase("weapons"))
    require_distinct(weapon.name for weapon in sheet.weapons)
    for weapon in sheet.weapons:
        with within(weapon.name):
            assert weapon.dice
            require_between(weapon.reach, 0, LONGEST_REACH, phrase("Reach (m)"))
            require_between(weapon.range, 0, LONGEST_RANGE, phrase("Range (m)"))
            if not (weapon.reach or weapon.range):
                raise Refusal(phrase("A weapon needs a reach or a range."))


def check_hp(sheet: CharacterSheet, hp: int) -> None:
    require_between(hp, 0, sheet.hp_max, phrase("hp"), "hp")


def check_grid(grid: HexGrid) -> None:
    require_between(grid.width, *BOARD, phrase("Width"), "width")
    require_between(grid.height, *BOARD, phrase("Height"), "height")


def check_battle(battle: Battle) -> None:
    limits.require_at_most(len(battle.characters), limits.ARMIES_IN_A_BATTLE, phrase("characters in this skirmish"))
    require_distinct(each.name for each in battle.characters)
    _check_ranges(battle.options, SETTINGS)
    for character in battle.characters:
        with within(character.name):
            check_sheet(character.sheet)
            require_between(character.hp, 1, character.sheet.hp_max, phrase("hp"))
    if len({each.side for each in battle.characters}) < 2:
        raise Refusal(phrase("A skirmish needs characters on at least two sides."))
    check_places(battle)


def check_facing(facing: int) -> None:
    require_between(facing, 0, len(hexes.DIRECTIONS) - 1, phrase("Facing"), "facing")


def check_places(battle: Battle) -> None:
    for character in battle.standing:
        check_facing(character.facing)
        require_free(battle, character.at, character)


def require_free(battle: Battle, place: Hex, character: Character) -> None:
    """Refuse a hex that is blocked or taken. The refusal names nobody, since whoever stands there may be hidden."""
    if place in battle.blocked:
        raise Refusal(phrase("{hex} is blocked: nobody can stand there.", hex=place.label))
    if any(other.at == place and other is not character for other in battle.standing):
        raise Refusal(phrase("{hex} is taken: a hex holds one character.", hex=place.label))


def require_nobody_on(battle: Battle, blocked: frozenset[Hex]) -> None:
    if taken := blocked & {each.at for each in battle.standing}:
        raise Refusal(phrase("{hex} cannot be blocked while someone stands there.", hex=min(taken).label), "hexes")


def step_aside(battle: Battle, blocked: frozenset[Hex]) -> None:
    """Move each character whose proposed hex is to be blocked to the nearest free one, if there is any."""
    for character in battle.standing:
        if character.at in blocked:
            free = set(battle.grid.hexes()) - blocked - {each.at for each in battle.standing}
            character.at = min(sorted(free), key=character.at.distance, default=character.at)


def _line_up(grid: HexGrid, sides: Sequence[str], taken: frozenset[Hex]) -> Iterator[tuple[Hex, int]]:
    """Yield a place and a facing for each character, given by its side. The sides stand in files, facing the middle."""
    middle = hexes.at(grid.width // 2, grid.height // 2)
    order = list(dict.fromkeys(sides))
    free = set(grid.hexes()) - taken
    for side in sides:
        if not free:
            raise Refusal(phrase("The board is too small for so many characters."), "width")
        facing = SIDE_FACINGS[order.index(side) % len(SIDE_FACINGS)]
        back = hexes.DIRECTIONS[facing - 3]
        post = middle.plus(Hex(back.q * GAP // 2, back.r * GAP // 2))
        place = min(
            free, key=lambda each: (each.distance(post) + 2 * abs(each.q + each.r // 2 - post.q - post.r // 2), each)
        )
        free.remove(place)
        yield place, facing


def stances(
    grid: HexGrid, wanted: Sequence[tuple[str, str, int | None]], blocked: frozenset[Hex]
) -> list[tuple[Hex, int]]:
    """Return each character's hex and facing, from its side and from its hex and facing where those are given."""
    taken = blocked | {grid.find(at) for _side, at, _facing in wanted if at}
    proposed = _line_up(grid, [side for side, at, _facing in wanted if not at], taken)
    found = ((grid.find(at), 0) if at else next(proposed) for _side, at, _facing in wanted)
    return [
        (place, usual if facing is None else facing)
        for (place, usual), (_side, _at, facing) in zip(found, wanted, strict=True)
    ]
