"""The Upkeep phase."""

from msgspec.structs import replace

from rulesets.core.events import Named
from rulesets.core.text import Text, phrase
from rulesets.kingdom_building import land, leaders, losses, sheet, towns, wartime
from rulesets.kingdom_building.holdings import holdings
from rulesets.kingdom_building.play import Play
from rulesets.kingdom_building.state import Item, Kingdom
from rulesets.kingdom_building.tables import LOSES_A_HEX, ROLES, SCORES

FOOD_A_GRANARY = 5
ITEM_COMES_ON = 51


def check_stability(play: Play) -> None:
    passed, result, dc = play.check("stability", "stability")
    if passed:
        play.change("stable", {"unrest": -1} if play.kingdom.unrest else {"bp": 1})
    elif result <= dc - 5:
        roll = play.roll("unrest", 4)
        play.change("unstable", {"unrest": roll.value}, rolls=[roll])
    else:
        play.change("unstable", {"unrest": 1})


def pay_consumption(play: Play) -> None:
    kingdom = play.kingdom
    due = sheet.consumption_due(kingdom).value
    room = FOOD_A_GRANARY * holdings(kingdom).buildings["granary"] if kingdom.options.granaries else 0
    stored = min(room, kingdom.stored_food + sheet.food_surplus(kingdom))
    eaten = min(stored, max(0, due - max(0, kingdom.treasury)))
    kingdom.stored_food = stored - eaten
    play.receive(eaten - due, "consumption")
    play.tell("consumption-paid", bp=due - eaten, eaten=eaten or None, treasury=kingdom.treasury)
    kingdom.next_consumption = 100
    kingdom.blighted = {}
    if kingdom.treasury < 0:
        play.change("debt", {"unrest": 2})


def fill_item_slots(play: Play) -> None:
    kingdom = play.kingdom
    for key, district in [(town.key, number) for town in kingdom.own_towns for number in range(len(town.districts))]:
        town = kingdom.town(key)
        slots = [(each, grade) for each, grade in towns.empty_slots(kingdom, town) if each.district == district]
        if slots and play.percent() >= ITEM_COMES_ON:
            building, grade = play.pick(slots)
            kingdom.put_town(towns.with_building(town, replace(building, items=(*building.items, Item(grade, grade)))))
            play.tell("item-arrived", grade=Named(f"grade:{grade}"), town=town.name)


def settle_unrest(play: Play) -> None:
    kingdom = play.kingdom
    play.change("negative-scores", {"unrest": sum(sheet.total(kingdom, score).value < 0 for score in SCORES)})
    for role in leaders.vacancies(kingdom):
        if ROLES[role].unrest:
            play.change(f"vacancy:{role}", {"unrest": ROLES[role].unrest})
    if leaders.has_stand_in(kingdom) and not play.check("loyalty", "stand-in").passed:
        play.change("purpose:stand-in", {"unrest": 1})
    if kingdom.enforces and "royal-enforcer" in leaders.present(kingdom):
        play.change("role:royal-enforcer", {"unrest": -1})
        if not play.check("loyalty", "enforcer", duty="enforcer").passed:
            play.change("role:royal-enforcer", {"loyalty": -1})


def least_missed(kingdom: Kingdom) -> str:
    """Name the hex to lose if nobody chooses: the latest claim that has no settlement."""
    settled = {town.hex for town in kingdom.own_towns}
    return max(reversed(land.claimed(kingdom)), key=lambda name: name not in settled)


def lose_land(play: Play) -> None:
    kingdom = play.kingdom
    if kingdom.unrest >= LOSES_A_HEX and land.claimed(kingdom):
        settled = {town.hex: town.name for town in kingdom.own_towns}
        choices: dict[str, Text] = {
            name: f"{name} {settled.get(name, place.title)}".strip() for name, place in land.claimed(kingdom).items()
        }
        losses.lose_hex(
            play, play.ask("lose", phrase("Unrest is 11 or more. Which hex is lost?"), choices, least_missed(kingdom))
        )


def play_upkeep(play: Play) -> None:
    if not sheet.size(play.kingdom):
        play.tell("upkeep-skipped")
        return
    check_stability(play)
    pay_consumption(play)
    # Items change no stat, so a forecast can do without them.
    if not play.unwatched:
        fill_item_slots(play)
    wartime.suffer_sieges(play)
    settle_unrest(play)
    losses.count_turns_apart(play)
    lose_land(play)
