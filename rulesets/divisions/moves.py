"""Where a division may go, where it goes if nobody says, and whether a side's orders hold together."""

from rulesets.core.interface import Objection
from rulesets.core.scripts import within
from rulesets.core.text import Refusal, Text, phrase, plural, require_between, require_one_of
from rulesets.divisions.commands import Move
from rulesets.divisions.glossary import SECTOR_NAMES, place_name
from rulesets.divisions.state import ARRIVING, COMING, FRONT, RESERVE, ROUTED, Battle, Division

BEST_IDEA = 2


def open_places(battle: Battle, division: Division) -> list[str]:
    """List the places that a division can be ordered to now."""
    if division.place in (COMING, ROUTED):
        return []
    ranks = (RESERVE,) if division.is_artillery else (FRONT, RESERVE)
    if battle.stage == "deploy":
        return [f"{sector}-{rank}" for sector in battle.sectors for rank in ranks]
    held = [sector for sector in battle.sectors if sector not in battle.armies[division.side].lost]
    if division.place == ARRIVING:
        return [f"{sector}-{RESERVE}" for sector in held]
    here = battle.sectors.index(division.sector)
    beside = [each for each in held if abs(battle.sectors.index(each) - here) == 1]
    places = [f"{division.sector}-{rank}" for rank in ranks if rank == RESERVE or division.sector in battle.contested]
    places += [f"{sector}-{RESERVE}" for sector in beside if division.place.endswith(RESERVE)]
    return list(dict.fromkeys([division.place, *places]))


def standing(battle: Battle) -> dict[str, str]:
    """Return where each division goes under standing orders.

    Steady reserves relieve the shaken and keep two at a front. Divisions with nobody to fight march to the guns.
    """
    places = {each.key: each.place for each in battle.divisions if open_places(battle, each)}
    if battle.stage == "deploy":
        return places
    for side in battle.armies:
        for sector in battle.contested:
            places |= _relief(battle, side, sector)
        for division in battle.of_side(side):
            if division.key in places and division.sector not in battle.contested:
                places[division.key] = _toward_the_guns(battle, division)
    return places


def _relief(battle: Battle, side: str, sector: str) -> dict[str, str]:
    front = battle.line(side, sector, FRONT)
    steady = [each for each in front if not battle.is_broken(each)]
    fresh = [each for each in battle.line(side, sector, RESERVE) if not (each.is_artillery or battle.is_broken(each))]
    coming = fresh[: max(0, min(2, battle.catalogue.whole("count.front.number")) - len(steady))]
    leaving = [each for each in front if battle.is_broken(each) and (steady or coming)]
    return {each.key: f"{sector}-{RESERVE}" for each in leaving} | {each.key: f"{sector}-{FRONT}" for each in coming}


def _toward_the_guns(battle: Battle, division: Division) -> str:
    """Choose the open place nearest to a contested sector: a reserve first, and behind the weakest front."""

    def remoteness(place: str) -> tuple[int, bool, int]:
        sector = place.partition("-")[0]
        gaps = (abs(battle.sectors.index(each) - battle.sectors.index(sector)) for each in battle.contested)
        spirit = sum(each.morale for each in battle.line(division.side, sector, FRONT))
        return min(gaps), place.endswith(FRONT), spirit

    return min(open_places(battle, division), key=remoteness)


def rehearse(battle: Battle, command: object) -> Battle:
    """Return a copy of the battle in which every division and general has a heading, or refuse the moves."""
    if not isinstance(command, Move):
        return battle
    if battle.stage not in ("deploy", "moves"):
        raise Refusal(phrase("It is not the time to move."))
    planned = battle.fork()
    for key, place in (standing(battle) | command.places).items():
        require_one_of(key, (each.key for each in battle.divisions), phrase("division"))
        division = planned.division(key)
        if place not in open_places(battle, division):
            raise Refusal(_barred(battle, division, place)).within(division.name)
        division.heading = place
    for side in (*command.generals, *command.ideas, *command.retreat):
        require_one_of(side, battle.armies, phrase("side"))
    if battle.stage == "deploy" and (command.retreat or command.ideas):
        raise Refusal(phrase("Ideas and retreats come in a round, after the deployment."))
    for each in battle.sides:
        with within(each.name):
            _post_generals(planned, each.key, command)
        if each.key not in command.retreat and (fault := _fault(planned, each.key)):
            raise Objection(phrase("{place}: {reason}", place=each.name, reason=fault), planned)
    return planned


def _barred(battle: Battle, division: Division, place: str) -> Text:
    """Return the reason why a division cannot go to this place."""
    if not open_places(battle, division):
        return phrase("It is not on the field.")
    require_one_of(
        place, (f"{sector}-{rank}" for sector in battle.sectors for rank in (FRONT, RESERVE)), phrase("place")
    )
    if division.is_artillery and place.endswith(FRONT):
        return phrase("Artillery stays in reserve.")
    return phrase(
        "It moves one step a round, between a front and its reserve or to the next reserve. It can go to: {places}.",
        places=tuple(map(place_name, open_places(battle, division))),
    )


def _post_generals(planned: Battle, side: str, command: Move) -> None:
    army = planned.armies[side]
    posts = command.generals.get(side, {})
    for name, sector in posts.items():
        require_one_of(name, (general.name for general in army.generals), phrase("general"))
        require_one_of(sector, planned.sectors, phrase("sector"))
    for general in army.generals:
        general.heading = posts.get(general.name, general.sector)
    for sector, dice in command.ideas.get(side, {}).items():
        require_one_of(sector, planned.contested, phrase("sector"))
        require_between(dice, -BEST_IDEA, BEST_IDEA, phrase("An idea’s dice"))


def _fault(planned: Battle, side: str) -> Text:
    """Return what is wrong with a side's planned fronts, or "" if nothing is."""
    most = planned.catalogue.whole("count.front.number")
    for sector in planned.contested:
        count = sum(each.heading == f"{sector}-{FRONT}" for each in planned.of_side(side))
        if not count:
            return phrase("{sector}: the front needs at least one division.", sector=SECTOR_NAMES[sector])
        if count > most:
            return plural(
                "{sector}: a front takes {most} division at most.",
                "{sector}: a front takes {most} divisions at most.",
                "most",
                sector=SECTOR_NAMES[sector],
                most=most,
            )
    return ""
