"""A chronicle entry told as history: who did what, and what it cost. These sentences are for the GM."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from django.db.models import Sum

from campaigns.history.chronicle import headline, model_of
from campaigns.i18n import stored_name
from campaigns.models import ChronicleEntry, Faction, LedgerLine
from kingdoms import log
from kingdoms.change_types import TOWN_FATES
from rulesets.core.events import LogLine
from rulesets.core.text import Text, phrase
from rulesets.kingdom.catalogue.catalogue import Catalogue
from rulesets.kingdom.catalogue.entries import Kind
from rulesets.kingdom.war.wordings import WORDINGS as OF_WAR

MOST_NAMED = 5
MOST_LINES = 8


class Payment(NamedTuple):
    side: Faction
    amount: int

    @property
    def blanks(self) -> dict[str, Text]:
        return {"side": self.side.name, "money": self.side.money(abs(self.amount))}


def payments_of(entries: Iterable[ChronicleEntry]) -> dict[int, list[Payment]]:
    """Sum what each entry took from or gave to each treasury, by the entry's id, largest expense first."""
    lines = LedgerLine.objects.filter(entry__in=list(entries)).values_list("entry", "faction")
    sums = list(lines.annotate(total=Sum("amount")).order_by("total", "faction"))
    sides = Faction.objects.in_bulk({faction for _entry, faction, _total in sums})
    found = defaultdict(list)
    for entry, faction, total in sums:
        if total:
            found[entry].append(Payment(sides[faction], total))
    return found


class Facts(NamedTuple):
    """What an entry recorded, ready to be put into sentences."""

    entry: ChronicleEntry
    payments: list[Payment]
    catalogue: Catalogue
    lines: list[LogLine]

    @property
    def subject(self) -> str:
        return stored_name(self.entry.subject)

    @property
    def cost(self) -> dict[str, Text]:
        """Return the blanks `side` and `money` of the largest expense, or nothing if nobody paid."""
        return next((each.blanks for each in self.payments if each.amount < 0), {})

    def changes(self, field: str) -> Iterator[tuple[str, Any, Any]]:
        """Yield the name, the old value and the new one of each record in which this field changed."""
        for each in self.entry.changes:
            if field in each["fields"]:
                before, after = each["fields"][field]
                yield stored_name(each["name"]), before, after

    def gained(self, field: str, kind: Kind) -> Text:
        added = (each for _name, before, after in self.changes(field) for each in after if each not in before)
        return tuple(self.catalogue.term(kind, each).name for each in added if self.knows(kind, each))

    def knows(self, kind: Kind, reference: str) -> bool:
        return f"{kind}:{reference.partition(':')[0]}" in self.catalogue.by_key

    def linked(self, field: str, model: str) -> str:
        """Return the name of the record that this field was set to, if it was set to one."""
        keys = [after for _name, _before, after in self.changes(field) if after]
        return str(model_of(model).within(self.entry.campaign).filter(key__in=keys).first() or "") if keys else ""

    def now(self, status: str) -> Text:
        """List the records that took this status."""
        names = tuple(name for name, _before, after in self.changes("status") if after == status)
        return names if len(names) <= MOST_NAMED else phrase("{number} armies", number=len(names))


Story = Callable[[Facts], Iterator[Text]]
STORIES: dict[str, Story] = {}
"""How each type of change is told, by its slug. A story that yields nothing leaves the entry its plain headline."""


def tells(*slugs: str) -> Callable[[Story], Story]:
    """Register the decorated function as the story of these types of change."""

    def register(story: Story) -> Story:
        STORIES.update(dict.fromkeys(slugs, story))
        return story

    return register


def story_of(facts: Facts) -> list[Text]:
    """Return the sentences that tell an entry. The first can stand alone."""
    story = STORIES.get(facts.entry.deed)
    return (list(story(facts)) if story else []) or [headline(facts.entry)]


@tells("commander-ransomed")
def _ransom(facts: Facts) -> Iterator[Text]:
    if facts.cost:
        yield phrase("{side} paid {money} to ransom {subject}.", subject=facts.subject, **facts.cost)


@tells("army-raised")
def _raising(facts: Facts) -> Iterator[Text]:
    if facts.cost:
        yield phrase("{side} raised {subject}, for {money}.", subject=facts.subject, **facts.cost)
    else:
        yield phrase("A new army took the field: {subject}.", subject=facts.subject)


@tells("created")
def _creation(facts: Facts) -> Iterator[Text]:
    stories = {
        "commanders.commander": phrase("{subject} entered the story."),
        "campaigns.faction": phrase("A new power appeared: {subject}."),
        "battles.battle": phrase("A battle drew near: {subject}."),
        "theater.map": phrase("The land was mapped."),
    }
    if facts.entry.changes and (story := stories.get(facts.entry.changes[0]["model"])):
        yield story.filled({"subject": facts.subject})


@tells("army-edited")
def _army_orders(facts: Facts) -> Iterator[Text]:
    stories = {
        ("pays_twice", True): phrase("Double pay was promised to {subject}, for lack of a commander."),
        ("pay_withheld", True): phrase("Pay was withheld from {subject}."),
        ("pay_withheld", False): phrase("Pay was resumed for {subject}."),
        ("forages", True): phrase("{subject} began to live off the land."),
    }
    for (field, value), story in stories.items():
        if any(after == value for _name, _before, after in facts.changes(field)):
            yield story.filled({"subject": facts.subject})
    for _name, before, after in facts.changes("name"):
        yield phrase("{before} took a new name: {after}.", before=before, after=after)


@tells("resource-bought")
def _purchase(facts: Facts) -> Iterator[Text]:
    what = facts.gained("resources", "resource")
    if what and facts.cost:
        yield phrase("{side} paid {money} to equip {subject}: {what}.", subject=facts.subject, what=what, **facts.cost)
    elif what:
        yield phrase("{subject} was equipped: {what}.", subject=facts.subject, what=what)


@tells("training-begun")
def _training(facts: Facts) -> Iterator[Text]:
    for _name, _before, tactic in facts.changes("training"):
        if facts.knows("tactic", tactic):
            what = facts.catalogue.term("tactic", tactic).name
            yield phrase("{subject} began to learn a tactic: {what}.", subject=facts.subject, what=what)
            yield from _payments(facts)


@tells("tactic-learned", "boon-learned")
def _learning(facts: Facts) -> Iterator[Text]:
    if what := facts.gained("tactics", "tactic"):
        yield phrase("{subject} learned a tactic: {what}.", subject=facts.subject, what=what)
    if what := facts.gained("boons", "boon"):
        yield phrase("{subject} learned a boon: {what}.", subject=facts.subject, what=what)


@tells("commander-assigned")
def _command(facts: Facts) -> Iterator[Text]:
    if commander := facts.linked("commander", "commanders.commander"):
        yield phrase("{commander} took command of {subject}.", commander=commander, subject=facts.subject)
    else:
        yield phrase("{subject} was left without a commander.", subject=facts.subject)


@tells("army-stationed")
def _reserve(facts: Facts) -> Iterator[Text]:
    if place := facts.linked("reserve", "campaigns.settlement"):
        yield phrase("{subject} went into reserve at {place}.", subject=facts.subject, place=place)


@tells("arrears-paid")
def _arrears(facts: Facts) -> Iterator[Text]:
    if facts.cost:
        armies = tuple(name for name, _before, _after in facts.changes("arrears"))
        named = armies if len(armies) <= MOST_NAMED else phrase("{number} armies", number=len(armies))
        yield phrase("{side} paid {money} of arrears to {armies}.", armies=named, **facts.cost)


@tells("treasury-adjusted")
def _payments(facts: Facts) -> Iterator[Text]:
    for each in facts.payments:
        words = phrase("{side} spent {money}.") if each.amount < 0 else phrase("{side} received {money}.")
        yield words.filled(each.blanks)


@tells("time-passed")
def _time(facts: Facts) -> Iterator[Text]:
    yield headline(facts.entry)
    yield from _payments(facts)
    if lost := facts.now("disbanded"):
        yield phrase("Disbanded: {names}.", names=lost)


@tells("battle-settled")
def _battle(facts: Facts) -> Iterator[Text]:
    # Only the winner earns XP.
    winner = next((name for name, before, after in facts.changes("xp") if after > before), "")
    yield phrase("{side} won {subject}.", side=winner, subject=facts.subject) if winner else headline(facts.entry)
    fates = {
        "routed": phrase("Routed: {names}."),
        "defeated": phrase("Defeated: {names}."),
        "captured": phrase("Taken captive: {names}."),
        "killed": phrase("Killed: {names}."),
    }
    yield from (words.filled({"names": names}) for status, words in fates.items() if (names := facts.now(status)))


@tells("kingdom-upkeep", "kingdom-edicts", "kingdom-income", "kingdom-event", "kingdom-ordered", "kingdom-checked")
def _kingdom(facts: Facts) -> Iterator[Text]:
    lines = facts.lines
    if not (lines and lines[0].kind in log.HEADINGS):
        yield headline(facts.entry)
    yield from (line.headline for line in lines[:MOST_LINES])


@tells("kingdom-turn")
def _kingdom_turn(facts: Facts) -> Iterator[Text]:
    yield headline(facts.entry)
    yield from [line.headline for line in facts.lines if line.tone == "turn" or line.kind == "income"][:MOST_LINES]


@tells("army-levied", "mercenaries-hired")
def _recruiting(facts: Facts) -> Iterator[Text]:
    yield headline(facts.entry)
    yield from _payments(facts)


@tells("siege-laid", "town-fell", "hex-pillaged", "mission-settled", *(each.slug for each in TOWN_FATES.values()))
def _war(facts: Facts) -> Iterator[Text]:
    yield from (line.headline for line in sorted(facts.lines, key=lambda line: line.kind not in OF_WAR)[:MOST_LINES])
