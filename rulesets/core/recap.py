"""A battle in a few lines, for one viewer and under any ruleset: who won at what cost, how, and what follows."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rulesets.core.events import Event, SeenEvent, seen_events
from rulesets.core.highlights import MAJOR, MINOR, Moment, ruled_end
from rulesets.core.interface import Ruleset, Vitals
from rulesets.core.text import Text, listed, phrase
from rulesets.core.visibility import Viewer

MOST_MOMENTS = 6
MOST_NAMED = 4
REPEAT = 0.7
"""What is left of a moment's weight for each of its sort that is already told."""
LEAD = 15
"""The points of percentage by which the winner must once have trailed, for the tide to have turned."""
FOLLOWS = phrase("What follows")
LIGHT, HEAVY = 20, 60
"""The percentages of its strength below and above which a side's losses are light and heavy."""


class Item(NamedTuple):
    sentences: Sequence[Text]
    label: Text = ""
    weight: float = 0
    """Where a recap is too long, the lightest items go first."""


class Section(NamedTuple):
    heading: Text
    items: Sequence[Item]


class Recap(NamedTuple):
    title: Text
    opening: Sequence[Text]
    sections: Sequence[Section]

    @property
    def in_brief(self) -> list[Text]:
        """Return the title as a sentence, and the opening."""
        return [phrase("{words}.", words=self.title), *self.opening]

    @property
    def sequels(self) -> list[Item]:
        return [item for section in self.sections if section.heading == FOLLOWS for item in section.items]

    def followed_by(self, sequels: Sequence[Text]) -> "Recap":
        """Return a battle's recap with these at the head of what follows."""
        items = [Item([words], weight=MAJOR - rank) for rank, words in enumerate(sequels)]
        items += self.sequels
        others = [section for section in self.sections if section.heading != FOLLOWS]
        return self._replace(sections=[*others, Section(FOLLOWS, items)] if items else others)


class Turn(NamedTuple):
    title: Text
    events: Sequence[Event]
    state: Any = None
    """The state after the turn. A long battle need give it for only some of its turns."""


class Tally(NamedTuple):
    """One side's forces that the viewer can see, by key: as they first took the field, and at one later moment."""

    first: Mapping[str, Vitals]
    last: Mapping[str, Vitals]

    @property
    def points(self) -> tuple[int, int] | None:
        """Return the points of strength lost and those brought to the field, if the viewer knows them all."""
        pairs = [(self.first[key].points, last.points) for key, last in self.last.items()]
        known = [(before[0], after[0]) for before, after in pairs if before and after]
        if len(known) < len(pairs):
            return None
        return sum(max(0, before - after) for before, after in known), sum(before for before, _after in known)

    @property
    def percent_lost(self) -> float:
        """Return the share of its strength that no longer fights. Unless their points are known, forces count alike."""
        is_known = self.points is not None

        def strength(force: Vitals) -> int:
            return force.points[0] if is_known and force.points else force.percent

        before = sum(strength(self.first[key]) for key in self.last)
        after = sum(strength(each) for each in self.last.values() if not each.has_fallen)
        return max(0, 100 - 100 * after / before) if before else 0


def _tallies(first: Mapping[str, Vitals], now: Mapping[str, Vitals]) -> dict[str, Tally]:
    sides: dict[str, dict[str, Vitals]] = {}
    for key, each in now.items():
        sides.setdefault(each.side, {})[key] = each
    return {side: Tally({**now, **first}, forces) for side, forces in sides.items()}


def recap(rules: Ruleset[Any, Any], name: str, start: Any, turns: Sequence[Turn], end: Any, viewer: Viewer) -> Recap:
    """Tell a battle from its start to the state `end`, with only what this viewer of the battle may know."""
    glossary = rules.glossary(end, viewer)
    seen = [seen_events(turn.events, rules.wordings, glossary, viewer) for turn in turns]
    every = [event for turn in seen for event in turn]
    course = {number: rules.vitals(turn.state, viewer) for number, turn in enumerate(turns) if turn.state is not None}
    first: dict[str, Vitals] = {}
    for vitals in reversed([rules.vitals(start, viewer), *course.values()]):
        first |= vitals
    tallies = _tallies(first, rules.vitals(end, viewer))
    field = rules.view(end, viewer)
    winner = field.winner.name if field.stage == "over" and field.winner else ""

    moments = [[*rules.highlights.moments(turn), *ruled_end(turn)] for turn in seen]
    # With a part of one side unseen, nobody can tell who was ahead.
    is_whole = not any(event.has_unseen_force for event in every)
    if is_whole and (swing := _swing(winner, {number: _tallies(first, each) for number, each in course.items()})):
        words = phrase("The tide turned for {side}, after a bad start.", side=winner)
        moments[swing].append(Moment("swing", MAJOR + 10, [words], -1))
    title = _verdict(field, tallies)
    sides = sorted(tallies, key=lambda side: side != winner)[:MOST_NAMED]
    told = _told(turns, moments)
    return Recap(
        phrase("{place} — {words}", place=name, words=title) if name else title,
        [_cost(rules, every, side, tallies[side]) for side in sides],
        [Section(phrase("How it went"), told)] if told else [],
    ).followed_by([*rules.highlights.sequels(every), *_standing(tallies.get(winner))])


def _verdict(field: Any, tallies: Mapping[str, Tally]) -> Text:
    """Say who won a ruleset's view of a battle, over whom, and how dearly."""
    sides = listed(list(tallies), MOST_NAMED)
    if field.stage != "over":
        return phrase("The fighting goes on")
    if not field.is_won:
        return phrase("No winner between {sides}", sides=sides) if len(tallies) > 1 else phrase("Nobody wins")
    if not field.winner:
        return phrase("Victory goes to {side}", side=phrase("an unseen side"))
    side = field.winner.name
    if not (others := [each for each in tallies if each != side]):
        return phrase("Victory goes to {side}", side=side)
    words = phrase("Victory for {side} over {others}")
    if side in tallies and tallies[side].percent_lost > HEAVY:
        words = phrase("A costly victory for {side} over {others}")
    elif side in tallies and tallies[side].percent_lost < LIGHT < HEAVY < tallies[others[0]].percent_lost:
        words = phrase("A crushing victory for {side} over {others}")
    return words.filled({"side": side, "others": listed(others, MOST_NAMED)})


def _cost(rules: Ruleset[Any, Any], events: Sequence[SeenEvent], side: str, tally: Tally) -> Text:
    """Say what one side lost: in numbers if they are known, and who fell."""
    fallen = [each for each in tally.last.values() if each.has_fallen]
    toll: Text = ""
    if tally.points and rules.highlights.toll:
        toll = rules.highlights.toll(events, list(tally.last))
    elif tally.points and tally.points[0]:
        lost, total = tally.points
        words = phrase("all {total} {strength}") if lost == total else phrase("{lost} of {total} {strength}")
        toll = words.filled({"lost": lost, "total": total, "strength": rules.strength})
    if toll:
        losses = phrase("{side} lost {toll}", side=side, toll=toll)
    elif len(fallen) == len(tally.last):
        return phrase("{side} was swept from the field.", side=side)
    elif not tally.percent_lost:
        losses = phrase("{side} came through unharmed", side=side)
    elif tally.percent_lost > HEAVY:
        losses = phrase("{side} took heavy losses", side=side)
    elif tally.percent_lost < LIGHT:
        losses = phrase("{side} took light losses", side=side)
    else:
        losses = phrase("{side} was hard hit", side=side)
    if not fallen:
        return phrase("{words}.", words=losses)
    if len(fallen) == 1:
        return phrase("{losses}, with {force} {status}.", losses=losses, force=fallen[0].name, status=fallen[0].words)
    names = listed([each.name for each in fallen], MOST_NAMED)
    return phrase("{losses}, with {forces} out of the fight.", losses=losses, forces=names)


def _standing(winner: Tally | None) -> Iterator[Text]:
    forces = [each.name for each in winner.last.values() if not each.has_fallen] if winner else []
    if 0 < len(forces) <= MOST_NAMED:
        yield phrase("The field is left to {forces}.", forces=listed(forces))


def _swing(winner: str, course: Mapping[int, Mapping[str, Tally]]) -> int | None:
    """Return the turn in which the winner took the lead for good, if they had been clearly behind.

    The lead is in strength left. The true odds would give away figures that the viewer may not know.
    """
    leads = {
        number: min(tally.percent_lost for side, tally in tallies.items() if side != winner)
        - tallies[winner].percent_lost
        for number, tallies in course.items()
        if winner in tallies and len(tallies) > 1
    }
    if min(leads.values(), default=0) > -LEAD:
        return None
    last_behind = max(number for number, lead in leads.items() if lead < 0)
    return min((number for number in leads if number > last_behind), default=None)


def _told(turns: Sequence[Turn], moments: Sequence[Sequence[Moment]]) -> list[Item]:
    """Choose the weightiest moments, and tell them in order, with one item for each turn."""
    by_weight = sorted(
        ((number, each) for number, turn in enumerate(moments) for each in turn),
        key=lambda pair: (-pair[1].weight, -pair[0]),
    )
    ranks: Counter[str] = Counter()
    weighed = []
    for number, each in by_weight:
        weighed.append((number, each._replace(weight=round(each.weight * REPEAT ** ranks[each.sort]))))
        ranks[each.sort] += 1
    weighed.sort(key=lambda pair: -pair[1].weight)
    chosen = [pair for pair in weighed[:MOST_MOMENTS] if pair[1].weight >= MINOR]

    used: Counter[str] = Counter()
    words: dict[int, list[Text]] = {}
    weights: dict[int, int] = {}
    for number, each in sorted(chosen, key=lambda pair: (pair[0], pair[1].place)):
        words.setdefault(number, []).extend([each.tellings[used[each.sort] % len(each.tellings)], *each.then])
        weights[number] = max(weights.get(number, 0), each.weight)
        used[each.sort] += 1
    return [Item(told, turns[number].title, weights[number]) for number, told in words.items()]
