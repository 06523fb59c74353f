"""The sections of a span's recap: sieges, land, buildings, events, armies and treasuries."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from campaigns.i18n import translate
from campaigns.models import Faction
from kingdoms import treasury
from rulesets.core.events import SeenEvent
from rulesets.core.highlights import DECISIVE, MAJOR, MINOR, NOTABLE
from rulesets.core.recap import Item, Section
from rulesets.core.text import Phrase, Text, listed, phrase

MOST_LISTED = 8
HEADINGS: dict[str, Text] = {
    "war": phrase("Sieges and war"),
    "land": phrase("Land"),
    "buildings": phrase("Buildings"),
    "events": phrase("Events"),
    "armies": phrase("Armies"),
}
PURPOSES = treasury.PURPOSES | {"upkeep": phrase("Armies’ pay")}
FALLS = ("town-fell", "surrendered", "occupied", "sacked", "razed", "spared", "town-slipped")
WEEKS = ("siege-week", "siege-hunger")
EFFECTS = {
    "changed": phrase("Result: {changes_parts}."),
    "changed-for-a-turn": phrase("For a turn: {changes_parts}."),
    "changed-for-a-year": phrase("For a year: {changes_parts}."),
}
CHECKS = {"check-passed": phrase("The {score} check succeeded."), "check-failed": phrase("The {score} check failed.")}
OUTCOMES = (
    *EFFECTS,
    *CHECKS,
    "event-ends",
    "event-goes-on",
    "settled-in-person",
    "assassinated",
    "survived",
    "settlers",
    "festival",
)
"""What is added to the telling of the event before it."""
WAR_NEWS = {
    **dict.fromkeys(FALLS, ("war", DECISIVE + 10)),
    **dict.fromkeys(("siege-laid", "siege-lifted", "siege-failed"), ("war", DECISIVE)),
    **dict.fromkeys((*WEEKS, "surrender-offered", "mission-won", "mission-lost", "pillaged"), ("war", MAJOR)),
    **dict.fromkeys(("deserted", "levy-scattered"), ("armies", MAJOR)),
    **dict.fromkeys(("mustered", "rallied", "trained", "unpaid"), ("armies", NOTABLE)),
}
"""The section and the weight of each kind of event that a recap tells of, outside a kingdom's turn."""
KINGDOM_NEWS = {
    **dict.fromkeys(("founded", "hex-lost", "hex-cut-off", "town-freed", "capital-moved"), ("land", DECISIVE)),
    **dict.fromkeys(("claimed", "abandoned", "improved", "improvement-lost"), ("land", NOTABLE + 10)),
    **dict.fromkeys(("built", "upgraded", "gift", "destroyed", "district-added"), ("buildings", NOTABLE + 10)),
    **dict.fromkeys(("event", "event-continues", "kingdom-ended", *OUTCOMES), ("events", MAJOR)),
    **dict.fromkeys(("army-raised", "army-hired"), ("armies", NOTABLE)),
    "appointed": ("events", MINOR),
}


class Gathered(NamedTuple):
    """How several events of one kind are told in one line."""

    words: Phrase
    blank: str
    """The blank that is listed. Events are gathered if the other blanks of `words` agree."""


GATHERED = {
    "claimed": Gathered(phrase("Claimed: {hex}."), "hex"),
    "abandoned": Gathered(phrase("Abandoned: {hex}."), "hex"),
    "hex-lost": Gathered(phrase("Lost: {hex}."), "hex"),
    "hex-cut-off": Gathered(phrase("Lost: {hex}."), "hex"),
    "improved": Gathered(phrase("Built on the land: {what}."), "what"),
    "built": Gathered(phrase("Built in {town}: {what}."), "what"),
    "upgraded": Gathered(phrase("Built in {town}: {what}."), "what"),
    "destroyed": Gathered(phrase("Destroyed in {town}: {what}."), "what"),
    "mustered": Gathered(phrase("New in the field: {army}."), "army"),
    "unpaid": Gathered(phrase("Pay fell short for {army}."), "army"),
}


class News(NamedTuple):
    day: int
    passage: int
    kingdom: str
    """The name of the kingdom in whose turn it happened, if it did."""
    event: SeenEvent


class Payment(NamedTuple):
    day: int
    side: Faction
    purpose: str
    amount: int
    balance: int


def of_news(news: Sequence[News]) -> list[Section]:
    """Sort news into sections. Events of one kind share a line, and a siege is told by its latest week."""
    is_labelled = len({each.kingdom for each in news} - {""}) > 1
    groups: dict[object, list[News]] = {}
    events_begun: Counter[int] = Counter()
    for number, each in enumerate(news):
        event = each.event
        if event.kind in ("event", "event-continues"):
            events_begun[each.passage] += 1
        # Checks and changes come in every phase. The Event phase is the last of its passage.
        if event.kind in (*EFFECTS, *CHECKS) and not events_begun[each.passage]:
            continue
        if event.kind in ("event", "event-continues", *OUTCOMES):
            key: object = (each.passage, events_begun[each.passage])
        elif event.kind in WEEKS:
            key = ("siege", event.blanks["town"])
            groups.pop(key, None)
        elif gathered := GATHERED.get(event.kind):
            key = (each.kingdom, translate(event.fill(gathered.words, **{gathered.blank: ""}) or ""))
        else:
            key = number
        groups.setdefault(key, []).append(each)

    items: dict[str, list[Item]] = defaultdict(list)
    for group in groups.values():
        first = group[0]
        if place := (KINGDOM_NEWS if first.kingdom else WAR_NEWS).get(first.event.kind):
            section, weight = place
            label = first.kingdom if is_labelled else ""
            # So that a long section cannot crowd out the others.
            items[section].append(Item(_told([each.event for each in group]), label, weight - len(items[section])))
    return [Section(heading, items[name]) for name, heading in HEADINGS.items() if items[name]]


def _told(events: Sequence[SeenEvent]) -> list[Text]:
    first = events[0]
    if first.kind in WEEKS:
        return [first.line.headline, *first.line.details]
    if not (gathered := GATHERED.get(first.kind)):
        retold = EFFECTS | CHECKS
        return [(each.kind in retold and each.fill(retold[each.kind])) or each.line.headline for each in events]
    counts = Counter(translate(event.blanks[gathered.blank]) for event in events)
    is_counted = gathered.blank == "what"
    names = [
        phrase("{name} ×{count}", name=name, count=count) if is_counted and count > 1 else name
        for name, count in counts.items()
    ]
    return [first.fill(gathered.words, **{gathered.blank: listed(names, MOST_LISTED)}) or first.line.headline]


def of_treasuries(payments: Sequence[Payment]) -> Section:
    sides: dict[Faction, list[Payment]] = defaultdict(list)
    for each in payments:
        sides[each.side].append(each)
    items = [Item(list(_accounts(side, paid)), side.name, MAJOR) for side, paid in sides.items()]
    return Section(phrase("Treasury"), items)


def _accounts(side: Faction, payments: Sequence[Payment]) -> Iterator[Text]:
    sums: Counter[str] = Counter()
    for each in payments:
        if each.purpose not in ("opening", *treasury.CONVERSIONS):
            sums["upkeep" if each.purpose == "reserve" else each.purpose] += each.amount
    balance = side.money(payments[-1].balance)
    if change := sums.total():
        words = phrase("{balance}, up by {change}.") if change > 0 else phrase("{balance}, down by {change}.")
        yield words.filled({"balance": balance, "change": side.money(abs(change))})
    else:
        yield phrase("{words}.", words=balance)
    ranked = sums.most_common()
    for words, (purpose, amount), sign in (
        (phrase("Main income: {purpose} ({money})."), ranked[0] if ranked else ("", 0), 1),
        (phrase("Main expense: {purpose} ({money})."), ranked[-1] if ranked else ("", 0), -1),
    ):
        if amount * sign > 0:
            yield words.filled({"purpose": PURPOSES[purpose], "money": side.money(abs(amount))})
