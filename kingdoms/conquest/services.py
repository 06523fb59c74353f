"""Occupying, sacking, razing or leaving a town that has fallen."""

from dataclasses import dataclass

from msgspec.structs import replace

from armies.models import Siege
from campaigns.access import Seat
from campaigns.history import chronicle
from campaigns.history.recorder import Recorder
from campaigns.models import ChronicleEntry, Faction, Settlement
from kingdoms import change_types, storage
from kingdoms.conquest import borders
from kingdoms.consequences import stir
from kingdoms.sieges import services as sieges
from kingdoms.sieges import towns
from kingdoms.sieges.front import Front
from rulesets.core.dice import Dice, Die, Throw
from rulesets.core.events import Fact
from rulesets.core.text import Text, phrase, signed
from rulesets.core.visibility import SecretTag
from rulesets.kingdom.war.conquest import TOWN_FATES, Spoils, TownFate, spoils_of
from rulesets.kingdom.war.towns import town_event
from rulesets.kingdom_building import wartime
from rulesets.kingdom_building.play import PAGE
from rulesets.kingdom_building.tables import PEOPLE_A_LOT
from rulesets.kingdom_building.towns import lots_in

OCCUPATION = Die("", "occupation")


@dataclass(frozen=True)
class Choice:
    slug: str
    name: Text
    effects: list[Text]


def spoils(front: Front, settlement: Settlement, fate: TownFate) -> Spoils:
    built = lots_in(towns.as_town(settlement, front.catalogue), front.catalogue)
    lots = max(built, front.town(settlement).people // PEOPLE_A_LOT)
    since = None if settlement.sacked_in is None else front.campaign.today.turn - settlement.sacked_in
    return spoils_of(fate, towns.worth_of(settlement, front.catalogue), lots, since, front.rules)


def choices(front: Front, siege: Siege) -> list[Choice]:
    """List the winner's choices, each with what it would do."""
    fates = _open_fates(front, siege.settlement)
    return [Choice(slug, fate.name, _effects(front, siege, fate)) for slug, fate in fates.items()]


def _open_fates(front: Front, settlement: Settlement) -> dict[str, TownFate]:
    """Return the fates that a town can meet. Where nothing stands, there is nothing to sack or raze."""
    stands = front.town(settlement).people or towns.worth_of(settlement, front.catalogue)
    return {slug: fate for slug, fate in TOWN_FATES.items() if stands or not (fate.sacks or fate.razes)}


def _effects(front: Front, siege: Siege, fate: TownFate) -> list[Text]:
    winner, loser, rules = siege.faction, siege.settlement.faction, front.rules
    taken = spoils(front, siege.settlement, fate)
    candidates: list[tuple[object, Text]] = [
        (fate.occupies, phrase("{side} gains the settlement and its hex.", side=winner.name)),
        (
            fate.occupies and borders.would_be_apart(winner, front, siege.settlement),
            phrase("It does not touch its realm, and is held only while it has a garrison."),
        ),
        (
            fate.occupies and winner.is_kingdom,
            phrase("A Stability check, or Unrest +1d{sides}.", sides=rules.occupier_die),
        ),
        (fate.sacks and winner.keeps_books, phrase("It brings {money}.", money=winner.price(taken.loot))),
        (
            fate.sacks and not taken.loot and siege.settlement.sacked_in is not None,
            phrase("It was sacked less than {turns} turns ago.", turns=rules.sack_turns),
        ),
        (fate.sacks, phrase("1d{sides} buildings are damaged.", sides=rules.sack_die)),
        (fate.razes, phrase("Every building is destroyed.")),
        (taken.infamy, phrase("Infamy {amount} for {side}.", amount=signed(taken.infamy), side=winner.name)),
        (
            taken.losers_unrest and loser.is_kingdom,
            phrase("Unrest {amount} for {side}.", amount=signed(taken.losers_unrest), side=loser.name),
        ),
        (fate == TOWN_FATES["leave"], phrase("It stays with {side}.", side=loser.name)),
    ]
    return [words for applies, words in candidates if applies]


def decide(
    *, seat: Seat, settlement: str, version: int, choice: str, is_apart: bool = False, typed: int | None = None
) -> ChronicleEntry:
    """Apply the winner's choice as one entry. `typed` is the d20 of the occupier's Stability check."""
    fate = TOWN_FATES[choice]
    with sieges.deciding(seat, settlement, version, change_types.TOWN_FATES[choice]) as (recorder, front, siege):
        if not (siege.has_fallen and choice in _open_fates(front, siege.settlement)):
            raise chronicle.Stale
        town, winner, loser = siege.settlement, siege.faction, siege.settlement.faction
        armies = front.besiegers(siege)
        taken = spoils(front, town, fate)
        sieges.end(recorder, siege)
        if fate.sacks:
            _sack(recorder, front, town, winner, taken.loot)
        if fate.razes:
            _raze(recorder, front, town, winner)
        unrest = _occupy(recorder, front, town, winner, is_apart=is_apart, typed=typed) if fate.occupies else 0
        if fate.occupies:
            for army in armies:
                army.refresh_from_db()
            sieges.post(recorder, front, armies, town, garrison=town)
        elif not (fate.sacks or fate.razes):
            front.tell(recorder, "spared", town, winner)
        stir(recorder, winner, unrest=unrest, infamy=taken.infamy)
        stir(recorder, loser, unrest=taken.losers_unrest)
    return recorder.entry


def _sack(recorder: Recorder, front: Front, settlement: Settlement, winner: Faction, loot: int) -> None:
    dice = Dice()
    town = towns.as_town(settlement, front.catalogue)
    [roll] = dice.roll([Throw(winner.key, "sack", front.rules.sack_die)])
    damaged = wartime.pick_buildings(town, roll.value, dice)
    if loot:
        settlement.sacked_in = front.campaign.today.turn
    others = {slug: count for slug, count in settlement.buildings.items() if slug not in front.catalogue.buildings}
    storage.write_town(recorder, settlement, wartime.with_damage(town, damaged), others)
    recorder.pay(winner, -loot, "sack", settlement.name)
    front.tell(recorder, "sacked", settlement, winner, bp=loot, damaged=len(damaged), rolls=(roll,))


def _raze(recorder: Recorder, front: Front, settlement: Settlement, winner: Faction) -> None:
    front.tell(recorder, "razed", settlement, winner)
    borders.add_people(recorder, settlement.faction, -front.town(settlement).people)
    sieges.scatter_levies(recorder, settlement)
    settlement.people = settlement.worth = settlement.stores = None
    settlement.damage = 0
    storage.write_town(recorder, settlement, wartime.razed(towns.as_town(settlement, front.catalogue), front.catalogue))


def _occupy(
    recorder: Recorder, front: Front, settlement: Settlement, winner: Faction, *, is_apart: bool, typed: int | None
) -> int:
    """Hand the town over, and return the Unrest that holding it gives the winner."""
    front.tell(recorder, "occupied", settlement, winner)
    borders.hand_over(recorder, front, settlement, winner, is_taken=True, is_apart=is_apart)
    # The check is the realm's as it was, before the town adds to its scores and its Control DC.
    realm = front.loaded.realms[winner.pk]
    if not (realm and winner.is_kingdom):
        return 0
    dice = Dice([] if typed is None else [OCCUPATION.showing(typed, typed=True)])
    roll = dice.value_of(OCCUPATION)
    check = realm.check(roll.value, realm.stability)
    rolls = () if check.passed else tuple(dice.roll([Throw(winner.key, "unrest", front.rules.occupier_die)]))
    of_kingdom = SecretTag(winner.key, PAGE)
    facts = {
        "bonus": Fact(check.bonus, of_kingdom),
        "result": Fact(check.result, of_kingdom),
        "dc": Fact(realm.dc, of_kingdom),
    }
    kind = "occupation-calm" if check.passed else "occupation-troubled"
    held = replace(front.town(settlement), holder=winner.key)
    recorder.record_events(
        [town_event(kind, held, "", roll=roll, natural=check.natural, rolls=rolls or None, **facts)], {}
    )
    return sum(each.value for each in rolls)
