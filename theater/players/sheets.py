"""Armies, commanders and kingdoms as one viewer may see them. A player's page gets these, never a record."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from django.core.paginator import Page
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from armies.models import Army, Fighter
from armies.models.army import Badge
from battles.engine import participants
from battles.engine.start import side_of
from campaigns import fog
from campaigns.access import Seat
from campaigns.models import Faction, Settlement
from campaigns.models.faction import SCORES
from campaigns.web.listing import matching, page_of
from catalogue.models import catalogue_of
from commanders.models import Commander
from kingdoms.ledger import LedgerRow, for_player
from rulesets.core.health import condition
from rulesets.core.interface import Vitals
from rulesets.core.modifiers import Breakdown, Modifier, Term, Total, break_down
from rulesets.core.sides import Side
from rulesets.core.text import Text
from rulesets.core.visibility import PUBLIC, SecretTag
from rulesets.kingdom.army.emblems import emblem_of
from rulesets.kingdom.army.stat_block import StatBlock, stat_block
from rulesets.kingdom.battle import state as kingdom
from rulesets.kingdom.glossary import SHEET_LABELS, Glossary

SHEETS_A_PAGE = 20


@dataclass(frozen=True)
class CommanderSheet:
    key: str
    name: str
    side: Side
    standing: str
    role: str
    level: int
    charisma: int
    ranks: int
    leadership: int
    morale_bonus: int
    boons: list[Term]


@dataclass(frozen=True)
class ArmySheet:
    """An army as one viewer may see it. A field is None, or empty, where the viewer may not know it."""

    key: str
    name: str
    side: Side
    is_own: bool
    is_whole: bool
    is_standing: bool
    condition: Text
    points: tuple[int, int] | None
    morale: int | None
    block: StatBlock
    badges: list[Badge]
    commander_name: str
    commander: CommanderSheet | None
    battle: str
    """The key of the battle in which the army is engaged, and from which its figures are read."""
    shows_side: bool
    emblem: str

    @property
    def workings(self) -> list[tuple[Text, Breakdown]]:
        """List the breakdown of each figure, which a printed sheet must spell out, as it must the `terms`."""
        return [(SHEET_LABELS[name], total) for name, total in self.block.figures.items()]

    @property
    def terms(self) -> list[Term]:
        block = self.block
        return [term for term in (*block.tactics, *block.resources, *block.abilities, *block.boons) if term.about]


@dataclass(frozen=True)
class KingdomSheet:
    side: Side
    scores: dict[str, Breakdown] = field(default_factory=dict)
    unrest: int = 0
    control_dc: int | None = None
    will: int | None = None
    treasury: Text = ""
    xp: int = 0
    settlements: list[tuple[str, int]] = field(default_factory=list)
    shows_ledger: bool = False


@dataclass(frozen=True)
class Engagement:
    battle: str
    state: object
    """The battle's state. It has not been through the viewer's filter, so it is not for a template."""
    vitals: Vitals


class Sheets:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.campaign = seat.campaign
        self.viewer = seat.viewer
        self.catalogue = catalogue_of(seat.campaign)

    def _armies(self, is_visible: Callable[[str], bool]) -> QuerySet[Army]:
        every = Army.roster(self.campaign).select_related("commander__faction").order_by("faction_id", "name__natural")
        return every if self.viewer.gm else every.filter(key__in=list(filter(is_visible, self.seat.fog.force_keys)))

    @property
    def seen(self) -> QuerySet[Army]:
        """Query the armies of which the viewer gets at least a glimpse."""
        return self._armies(lambda key: self.viewer.sees(SecretTag(key)))

    @property
    def known(self) -> QuerySet[Army]:
        """Query the armies that the viewer knows in full."""
        return self._armies(self.viewer.knows)

    @property
    def known_names(self) -> dict[str, str]:
        return dict(self.known.values_list("key", "name"))

    def ledger_rows(self, side: Faction, rows: Iterable[LedgerRow]) -> list[LedgerRow]:
        """Return these rows of a side's ledger as the player may see them."""
        known = set(self.known_names.values())
        is_own = self.seat.is_on(side)
        return [for_player(row, known, is_own=is_own) for row in rows]

    @property
    def _charges(self) -> list[str]:
        return self.seat.member.charges if self.seat.member else []

    def own_armies(self) -> QuerySet[Army]:
        """Query the armies that the viewer plays, and the armies that their commanders were lost with or from."""
        return self.known.filter(Q(key__in=self.viewer.own) | Q(last_commander__in=self._charges, commander=None))

    def own_commanders(self) -> QuerySet[Commander]:
        return Commander.current(self.campaign).filter(key__in=self._charges).select_related("faction")

    @cached_property
    def _engagements(self) -> dict[str, Engagement]:
        found: dict[str, Engagement] = {}
        for battle in participants.under_way(self.campaign):
            state = battle.state()
            for force, vitals in battle.rules.vitals(state, participants.viewer_in(battle, state, self.viewer)).items():
                # A force that was raised in the battle comes after the one that raised it, and has its origin.
                found.setdefault(battle.forces.get(force, ""), Engagement(battle.key, state, vitals))
        return found

    def in_battle(self, record: Army | Fighter) -> Engagement | None:
        """Return how a force stands in the battle that it is fighting, if the viewer can see that."""
        return self._engagements.get(record.key) if record.engaged else None

    def searched(self, request: HttpRequest, armies: QuerySet[Army]) -> "Page[Army]":
        """Return a page of the armies that match by name, by side, or by a commander whom the viewer may know."""
        if search := request.GET.get("q"):
            words = {
                key: f"{name} {side} {commander or '' if self.viewer.sees(SecretTag(key, 'commander')) else ''}"
                for key, name, side, commander in armies.values_list("key", "name", "faction__name", "commander__name")
            }
            armies = armies.filter(key__in=matching(words, search, words.__getitem__))
        return page_of(request, armies, SHEETS_A_PAGE)

    def of_armies(self, armies: Iterable[Army]) -> list[ArmySheet]:
        return list(map(self.of_army, armies))

    def of_army(self, army: Army) -> ArmySheet:
        def sees(figure: str) -> bool:
            return self.viewer.sees(SecretTag(army.key, figure))

        whole = self.viewer.knows(army.key)
        hp_max = army.hp_max
        words = condition(army.hp, hp_max)[0] if army.status == Army.Status.READY else army.get_status_display().lower()
        battle = ""
        points = (army.hp, hp_max) if sees("hp") else None
        troops = army.in_rules
        catalogue = self.catalogue
        options = self.campaign.house_rules
        engagement = self.in_battle(army)
        if engagement and isinstance(fought := engagement.state, kingdom.Battle) and (force := fought.force(army.key)):
            battle = engagement.battle
            words = engagement.vitals.words
            points = engagement.vitals.points
            troops = force.army
            catalogue = fought.catalogue
            options = fought.options
        return ArmySheet(
            army.key,
            army.name,
            side_of(army.faction),
            is_own=army.key in self.viewer.own,
            is_whole=whole,
            is_standing=army.is_standing,
            condition=words,
            points=points,
            morale=troops.morale + troops.morale_penalty if sees("morale") else None,
            block=stat_block(army.key, troops, catalogue, options, self.viewer),
            badges=army.badges if whole else [],
            commander_name=army.commander.name if army.commander and sees("commander") else "",
            commander=self.of_commander(army.commander) if army.commander and whole else None,
            battle=battle,
            shows_side=self.viewer.sees(SecretTag(army.faction.key, fog.PAGE)),
            emblem=emblem_of(troops),
        )

    def commanders(self) -> QuerySet[Commander]:
        """Query the commanders that the viewer plays, and the commanders of the armies that the viewer knows."""
        every = Commander.current(self.campaign).select_related("faction")
        return every if self.viewer.gm else every.filter(Q(army__in=self.known) | Q(key__in=self._charges))

    def of_commander(self, commander: Commander) -> CommanderSheet:
        rules = commander.in_rules
        free = commander.status == Commander.Status.FREE
        return CommanderSheet(
            commander.key,
            commander.name,
            side_of(commander.faction),
            "" if free else commander.get_status_display(),
            commander.get_role_display() if commander.role else "",
            commander.level,
            commander.charisma,
            commander.ranks,
            rules.leadership,
            rules.charisma + rules.training_bonus(self.campaign.house_rules),
            [self.catalogue.term("boon", boon) for boon in commander.boons],
        )

    def shared_sides(self) -> list[Side]:
        return [
            side_of(each) for each in Faction.current(self.campaign) if self.viewer.sees(SecretTag(each.key, fog.PAGE))
        ]

    def of_faction(self, faction: Faction) -> KingdomSheet:
        if faction.is_built:
            # Its sheet has its own pages.
            return KingdomSheet(side_of(faction), treasury=faction.money(faction.treasury), xp=faction.xp)
        lost = {f"loss:{name}" for name in self.seen.values_list("name", flat=True)}

        def score(name: str) -> Breakdown:
            parts = faction.score(name).parts
            tagged = (
                Modifier(each.source, each.amount, PUBLIC if each.source in (name, *lost) else None) for each in parts
            )
            return break_down(Total(tuple(tagged)), Glossary(self.catalogue), self.viewer)

        settlements = Settlement.current(self.campaign).filter(faction=faction)
        return KingdomSheet(
            side_of(faction),
            {name: score(name) for name in SCORES} if faction.is_kingdom else {},
            faction.unrest if faction.is_kingdom else 0,
            faction.control_dc if faction.keeps_books else None,
            faction.will if faction.kind == Faction.Kind.PARTY else None,
            faction.money(faction.treasury) if faction.keeps_books else "",
            faction.xp,
            [(each.name, each.defense) for each in settlements],
            faction.keeps_books and self.viewer.sees(SecretTag(faction.key, fog.LEDGER)),
        )
