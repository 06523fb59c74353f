"""What the recap of a knights' battle tells of."""

from collections.abc import Iterator, Sequence

from rulesets.core.events import SeenEvent
from rulesets.core.highlights import DECISIVE, MAJOR, MINOR, NOTABLE, Highlights, Moment, by_kind, moment
from rulesets.core.text import Phrase, Text, listed, phrase, plural

RALLIED = phrase("Scattered knights rallied to {knight}.")
TOLD: dict[str, tuple[int, Phrase | None]] = {
    "battalion-rallies": (DECISIVE, phrase("The whole battalion rallied to {knight}.")),
    "wins-prize": (DECISIVE, None),
    "mad": (DECISIVE, None),
    "exalted": (MAJOR, None),
    "prisoner": (MAJOR, None),
    "camp": (MAJOR, None),
    "rallies-critical": (NOTABLE + 10, RALLIED),
    "rallies-success": (MINOR + 10, RALLIED),
    "daunted": (NOTABLE, None),
    "deposed": (NOTABLE, None),
    "inspired": (NOTABLE, None),
    "followers-win": (NOTABLE, None),
    "followers-failure": (NOTABLE, None),
    "followers-fumble": (MAJOR, None),
}
SUFFERED = {
    "dying": (DECISIVE, phrase("{who} fell, mortally hurt.")),
    "unconscious": (MAJOR, phrase("{who} was struck senseless.")),
    "major": (NOTABLE + 10, phrase("{who} took a grievous wound.")),
    "unhorsed": (NOTABLE, phrase("{who} was unhorsed.")),
    "wounded": (MINOR, phrase("{who} took a wound of {wound}.")),
}
"""What befalls a knight. The same events about a foe are told by the knight's victory."""
VICTORIES = (
    phrase("{knight} overcame a foe ({who}), for {glory} Glory."),
    phrase("Another foe ({who}) fell to {knight}."),
)
BLOWS = (
    phrase("{who} bore down on a foe ({whom}), for {damage} damage."),
    phrase("{who} struck home, for {damage} damage."),
)


def moments(turn: Sequence[SeenEvent]) -> Iterator[Moment]:
    yield from by_kind(turn, TOLD)
    worst: dict[str, Moment] = {}
    for event in turn:
        if event.kind == "beats":
            yield moment(event, MAJOR, *VICTORIES)
        elif event.kind == "strikes" and event.force("who"):
            yield moment(event, MINOR + min(event.numbers.get("damage", 0), 40) // 2, *BLOWS)
        elif event.kind == "outcome":
            yield moment(event, MAJOR, phrase("The day ended in {verdict}."))
        elif event.kind == "ransomed":
            yield moment(event, DECISIVE, phrase("{knight} was taken for ransom."))
        elif event.kind in SUFFERED and (knight := event.force("who")):
            hurt = moment(event, *SUFFERED[event.kind])
            worst[knight] = max(hurt, worst.get(knight, hurt), key=lambda each: each.weight)
    yield from worst.values()


def sequels(events: Sequence[SeenEvent]) -> Iterator[Text]:
    yield from (event.line.headline for event in events if event.kind in ("dead", "ransomed"))
    earned = {each.force("knight"): each for each in events if each.kind in ("glory", "amended")}
    ranked = sorted(earned.values(), key=lambda each: -each.numbers.get("glory", 0))
    if shares := [told for each in ranked if (told := each.fill(phrase("{glory} to {knight}")))]:
        yield phrase("Glory: {shares}.", shares=listed(shares, 6))


def toll(events: Sequence[SeenEvent], forces: Sequence[str]) -> Text:
    """Count what the knights' whole army lost."""
    numbers = next((event.numbers for event in events if event.kind == "army-toll"), {})
    counts = (
        plural("{count} killed", "{count} killed", count=numbers.get("killed", 0)),
        plural("{count} wounded", "{count} wounded", count=numbers.get("wounded", 0)),
        plural("{count} captured", "{count} captured", count=numbers.get("captured", 0)),
    )
    return listed([each for each in counts if each.blanks["count"]])


HIGHLIGHTS = Highlights(moments, sequels, toll)
