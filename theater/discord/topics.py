"""What can be posted. A topic lists what there is to tell as things stand, so whatever is undone drops out of it."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import Count, Max, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from battles.change_types import SETTLED
from battles.engine import auto_resolve, participants, steps
from battles.engine.recap import round_lines
from battles.models import Battle, Step
from campaigns.fog import Fog
from campaigns.i18n import translate
from campaigns.models import Campaign, ChronicleEntry, Passage
from campaigns.web.markup import DISCORD
from campaigns.web.recaps import LONGEST, fitted
from kingdoms.change_types import FELL, TOWN_FATES
from rulesets.core.calendar import MINUTES_A_DAY
from rulesets.core.recap import Item, Recap, Section
from rulesets.core.text import Text, listed, phrase
from rulesets.core.visibility import SecretTag
from theater.models import JournalEntry
from theater.story import annals, recaps, sections
from theater.story.audience import Audience

MOST_ROUNDS = 30
"""Of one battle, so that a stalemate that is played out cannot flood a channel."""
TURNS_KEPT_UP = 3
REMINDER = 1 / 4
"""The share of the time to answer that is left when players are reminded."""
TONES = {"end": 4, "turn": 3, "hit": 2}


class Story(NamedTuple):
    source: str
    stamp: str
    """Changes whenever the text may have."""
    mark: int | None
    """Compared with the topic's mark, to post only what came after it was ticked. None if it is not ready to post."""
    write: Callable[[], str]


class Topic(NamedTuple):
    label: Text
    about: Text
    mark: Callable[[Campaign], int]
    stories: Callable[[Audience], Iterator[Story]]


def _last_entry(campaign: Campaign) -> int:
    return int(ChronicleEntry.within(campaign).aggregate(last=Max("pk", default=0))["last"])


def _last_step(campaign: Campaign) -> int:
    return int(Step.objects.filter(battle__campaign=campaign).aggregate(last=Max("pk", default=0))["last"])


def _battles(audience: Audience) -> dict[int, Battle]:
    return {battle.pk: battle for battle in Battle.listed(audience.campaign) if battle.is_seen_by(audience.viewer)}


def _recaps(audience: Audience) -> Iterator[Story]:
    entries = ChronicleEntry.current(audience.campaign).filter(deed=SETTLED.slug)
    settled = dict(entries.values_list("battle_key", "pk"))

    def write(battle: Battle) -> str:
        return fitted(recaps.of_battle(audience, battle), DISCORD)

    for battle in reversed(_battles(audience).values()):
        if battle.status in (Battle.Status.OVER, Battle.Status.SETTLED):
            entry = settled.get(battle.key)
            yield Story(battle.key, str(entry), entry, partial(write, battle))


def _rounds(audience: Audience) -> Iterator[Story]:
    battles = _battles(audience)
    played = Step.objects.filter(battle__in=battles, number__gt=0).exclude(turn=steps.AFTERMATH)
    rows = played.order_by("battle", "number").values_list("battle", "turn", "pk")
    for pk, of_one in groupby(rows, itemgetter(0)):
        battle = battles[pk]
        last_steps = {turn: step for _battle, turn, step in of_one}
        for number, (turn, step) in enumerate(list(last_steps.items())[:MOST_ROUNDS], 1):
            is_open = (
                number == len(last_steps)
                and battle.status == Battle.Status.FIGHTING
                and battle.rules.turn(battle.state())[0] == turn
            )
            yield Story(
                f"{battle.key}:{turn}", str(step), None if is_open else step, partial(_round, audience, battle, turn)
            )


def _round(audience: Audience, battle: Battle, name: str) -> str:
    words, lines = round_lines(battle, name, audience.readers)
    items = [Item([line.headline], weight=TONES.get(line.tone, 1)) for line in lines if line.tone != "quiet"]
    if not items:
        return ""
    title = phrase("{place} — {words}", place=battle.name, words=words)
    return fitted(Recap(title, [], [Section("", items)]), DISCORD)


def reminder_times(campaign: Campaign) -> dict[Battle, datetime]:
    """Return when the players of each battle that has a deadline are to be reminded of it."""
    ahead = timedelta(hours=campaign.hours_to_answer or 0) * REMINDER
    battles = Battle.current(campaign).filter(status=Battle.Status.FIGHTING, deadline__isnull=False)
    return {battle: battle.deadline - ahead for battle in battles if battle.deadline}


def _reminders(audience: Audience) -> Iterator[Story]:
    for battle, due in reminder_times(audience.campaign).items():
        if due <= timezone.now() and battle.is_seen_by(audience.viewer):
            players = participants.players_of(battle, Fog(audience.campaign))
            awaited = auto_resolve.awaited_forces(battle) & players.keys()
            seen = [force for force in awaited if audience.viewer.sees(SecretTag(battle.forces[force]))]
            if names := sorted({str(player) for force in seen for player in players[force]}):
                text = _reminder(battle, names)
                yield Story(f"{battle.key}:{due.timestamp():.0f}", str(len(names)), 1, partial(str, text))


def _reminder(battle: Battle, names: list[str]) -> str:
    assert battle.deadline
    words = _("Waiting for %(names)s. The round goes on without them %(when)s.") % {
        "names": DISCORD.escape(translate(listed(names, 12))),
        # Discord shows this as "in 2 hours", in each reader's language.
        "when": f"<t:{battle.deadline.timestamp():.0f}:R>",
    }
    return f"{DISCORD.bold(battle.name)}\n{words}"[:LONGEST]


def _turns(audience: Audience) -> Iterator[Story]:
    campaign = audience.campaign
    present = campaign.today.turn

    def write(turn: int) -> str:
        recap = recaps.of_span(audience, recaps.days_of_turn(campaign, turn))
        return fitted(recap, DISCORD) if recap.sections else ""

    for turn in range(1, present):
        yield Story(
            str(turn),
            _turn_stamp(campaign, turn) if turn >= present - TURNS_KEPT_UP else "",
            turn,
            partial(write, turn),
        )


def _turn_stamp(campaign: Campaign, turn: int) -> str:
    days = recaps.days_of_turn(campaign, turn)
    entries = ChronicleEntry.current(campaign).filter(minute__lt=days.stop * MINUTES_A_DAY)
    journal = JournalEntry.within(campaign).filter(day__gte=days.start, day__lt=days.stop)
    figures = entries.aggregate(Max("pk"), Count("pk")) | journal.aggregate(Sum("version"))
    return " ".join(map(str, figures.values()))


def _towns(audience: Audience) -> Iterator[Story]:
    deeds = [each.slug for each in (SETTLED, FELL, *TOWN_FATES.values())]
    entries = ChronicleEntry.current(audience.campaign).filter(deed__in=deeds).order_by("pk")

    def write(entry: int) -> str:
        news = annals.news_in(audience, Passage.objects.filter(entry=entry))
        lines = [translate(each.event.line.headline) for each in news if each.event.kind in sections.FALLS]
        return DISCORD.lines(map(DISCORD.bold, lines))[:LONGEST]

    return (Story(key, key, pk, partial(write, pk)) for pk, key in entries.values_list("pk", "key"))


TOPICS = {
    "rounds": Topic(phrase("Each round"), phrase("Its log, once it has been played."), _last_step, _rounds),
    "recaps": Topic(
        phrase("Battles’ recaps"),
        phrase("As the aftermath is applied. Leave this off to edit each one, and send it yourself."),
        _last_entry,
        _recaps,
    ),
    "towns": Topic(phrase("A town’s fall"), phrase("And what the winner does with it."), _last_entry, _towns),
    "turns": Topic(
        phrase("The turn’s recap"), phrase("As the turn ends."), lambda campaign: campaign.today.turn - 1, _turns
    ),
    "waiting": Topic(
        phrase("Who is awaited"),
        phrase("When a quarter of the time to answer is left, if there is a deadline."),
        lambda campaign: 0,
        _reminders,
    ),
}
