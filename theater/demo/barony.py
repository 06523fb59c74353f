"""The demo's Crown as a built kingdom: half a year old, with its seventh turn ready to play."""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaigns.access import Seat
from campaigns.history import records
from campaigns.models import Campaign, Faction, Settlement
from kingdoms import storage
from kingdoms.founding import services as founding
from kingdoms.leaders.services import Seating, seat_council
from kingdoms.models import Kingdom
from rulesets.core.months import CalendarDay
from rulesets.core.stock_calendars import PRESETS
from rulesets.kingdom_building import land, turn
from rulesets.kingdom_building.orders import kinds
from rulesets.kingdom_building.orders.carrying_out import carry_out
from rulesets.kingdom_building.play import Play
from rulesets.kingdom_building.state import BORDERS, District, Effect, Status, Turn, TurnRecord

COUNCIL = {
    "ruler": ("Isaure", 4),
    "councilor": ("Maëlle", 3),
    "general": ("Aude", 4),
    "grand-diplomat": ("Tancrède", 3),
    "high-priest": ("Oriel", 4),
    "magister": ("Bastien", 4),
    "marshal": ("Ysolde", 3),
    "royal-enforcer": ("Garin", 3),
    "spymaster": ("Nyx", 4),
    "treasurer": ("Odilon", 4),
    "warden": ("Brune", 4),
}
LAND: dict[Status, str] = {
    "claimed": "F4 E4 G4 F3 G3 F5 G5 E3 E5",
    "cleared": "D4 F2 H4 H5 G6",
    "explored": "C4 D3 D5 D2 E2 G2 H3 I3 I4 I5 J4 E6 F6 C5",
}
IMPROVEMENTS = {"F3": "farm", "F5": "farm", "G5": "farm", "G3": "farm", "E3": "sawmill"}
LOTS = {
    "watchtower": 0, "barracks": 1, "jail": 6, "granary": 7, "smithy": 9, "town-hall": 10, "temple": 12,
    "monument": 14, "mill": 17, "market": 22, "inn": 25, "herbalist": 27, "tavern": 32,
}  # fmt: skip
HOUSES = (16, 21, 24, 26, 28, 33)
TURNS_PLAYED = 6


def _date(seat: Seat) -> None:
    campaign = Campaign.objects.get(pk=seat.campaign.pk)
    campaign.keep_dates(campaign.today.with_calendar(PRESETS["golarion"].calendar, CalendarDay(4712, 4, 1)))
    records.save(seat=seat, record=campaign, version=campaign.version)
    seat.campaign.refresh_from_db()


def _land(play: Play) -> None:
    kingdom = play.kingdom
    for status, names in LAND.items():
        for name in names.split():
            kingdom.put_hex(replace(land.hex_named(kingdom, name), status=status))
    for name, slug in IMPROVEMENTS.items():
        carry_out(play, kinds.Improve(name, slug))
    kingdom.put_hex(replace(land.hex_named(kingdom, "E5"), features=("landmark",), title=_("The Standing Stones")))
    kingdom.put_hex(replace(land.hex_named(kingdom, "D2"), hidden=("resource",), notes=_("A grove of ironwood.")))


def _town(play: Play, key: str) -> None:
    play.kingdom.put_town(replace(play.kingdom.town(key), districts=(District(water=("e",)),)))
    borders = (each for each in BORDERS if each != "e")
    for building in play.kingdom.town(key).buildings:
        site = kinds.Site(lot=LOTS[building.slug]) if building.slug in LOTS else kinds.Site(border=next(borders))
        carry_out(play, kinds.Place(key, building.id, site))
    standing = {each.slug for each in play.kingdom.town(key).buildings}
    for slug, lot in (*(each for each in LOTS.items() if each[0] not in standing), *(("house", lot) for lot in HOUSES)):
        carry_out(play, kinds.Build(key, slug, kinds.Site(lot=lot)))


def _past(now: TurnRecord) -> tuple[TurnRecord, ...]:
    """Make up the turns before this one, as a steady growth."""
    treasuries = (41, 30, 36, 28, 47, now.treasury)
    unrests = (0, 2, 3, 1, 0, now.unrest)
    return tuple(
        TurnRecord(
            TURNS_PLAYED - ago,
            now.economy - 2 * ago,
            now.loyalty - 3 * ago // 2,
            now.stability - 2 * ago,
            now.control_dc - ago,
            unrest,
            treasury,
            now.size - ago,
        )
        for ago, treasury, unrest in zip(reversed(range(TURNS_PLAYED)), treasuries, unrests, strict=True)
    )


def build(seat: Seat, crown: Faction, capital: Settlement) -> None:
    _date(seat)
    crown.refresh_from_db()
    founding.convert(seat=seat, faction=crown, version=crown.version, alignment="lawful-good", on_map=True)
    seatings = [Seating(role, name, modifier, None, None, "") for role, (name, modifier) in COUNCIL.items()]
    seat_council(seat=seat, kingdom=crown.key, version=Kingdom.objects.get(faction=crown).version, seatings=seatings)
    with storage.editing(seat, crown.key) as (record, play):
        kingdom = play.kingdom
        _land(play)
        _town(play, capital.key)
        kingdom.edicts = {"holidays": "6", "promotion": "standard", "taxation": "light"}
        kingdom.effects = (Effect("named:" + _("The High King’s war subsidy"), {"income": 30}),)
        kingdom.fame = 1
        kingdom.turn = Turn(TURNS_PLAYED)
        kingdom.history = _past(turn.record_of(kingdom))
        record.in_setup = record.matches_typed = False
        record.played_until -= 1
