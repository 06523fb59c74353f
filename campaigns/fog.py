"""Fog of war: from what each player plays and what the GM shows, the `Viewer` that filters every page."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from campaigns.models import Campaign, Disclosure, Membership, Revelation
from rulesets.core.text import Text, phrase
from rulesets.core.visibility import KINGDOM, NAME, OWN, SecretTag, Viewer, shared_by

NOTHING = "nothing"
ONCE_MET = "once-met"
GLIMPSE = "glimpse"
EVERYTHING = "everything"
PAGE = "page"
LEDGER = "ledger"
FORCE_LEVELS: dict[str, Text] = {
    NOTHING: phrase("Nothing"),
    ONCE_MET: phrase("A glimpse, once it has fought"),
    GLIMPSE: phrase("A glimpse: name, emblem, size, condition"),
    EVERYTHING: phrase("Everything"),
}
SIDE_LEVELS: dict[str, Text] = {
    NOTHING: phrase("Nothing"),
    PAGE: phrase("Its page"),
    LEDGER: phrase("Its page and ledger"),
}
FIGURES: dict[str, Text] = {
    "acr": phrase("ACR"),
    "hp": phrase("hp"),
    "dv": phrase("DV"),
    "om": phrase("OM"),
    "morale": phrase("Morale"),
    "entries": phrase("Abilities"),
    "commander": phrase("Commander"),
    "place": phrase("Place on the map"),
}
"""The figures of a force that the GM can reveal one by one."""


class FogSubject(NamedTuple):
    """The facts about a force that the fog of war needs."""

    key: str
    side: str
    leader: str | None = None
    has_fought: bool = False
    superiors: Sequence[str] = ()
    """The keys of the generals who command the force."""
    last_leader: str = ""
    """The key of the commander who was lost with the force, or from it."""


class Shown(NamedTuple):
    to_allies: str
    to_others: str
    figures: Sequence[str] = ()


class Preset(NamedTuple):
    """What players see wherever the GM has made no exception."""

    name: Text
    about: Text
    forces: Shown
    sides: Shown


PRESETS = {
    "open": Preset(
        phrase("Cards on the table"),
        phrase("Players see every army’s stats, and their own kingdom with its ledger."),
        Shown(EVERYTHING, EVERYTHING),
        Shown(LEDGER, NOTHING),
    ),
    "scouted": Preset(
        phrase("Scouts’ reports"),
        phrase("Players see their own side’s armies and kingdom, and a glimpse of every other army."),
        Shown(EVERYTHING, GLIMPSE),
        Shown(LEDGER, NOTHING),
    ),
    "met": Preset(
        phrase("Thick fog"),
        phrase("Players see their own side’s armies, and a glimpse of another only once it has fought."),
        Shown(EVERYTHING, ONCE_MET),
        Shown(NOTHING, NOTHING),
    ),
}

FORCE_SOURCES: list[Callable[[Campaign], Iterable[FogSubject]]] = []
"""Functions that list a campaign's forces. The apps above this one register one for each kind of force."""
HOME_SIDES: list[Callable[[Campaign], Iterable[tuple[str, str]]]] = []
"""Functions that list the key and the side of each commander, who can be played but is not a force."""
LEADERS: list[Callable[[Campaign, Sequence[str]], Iterable[str]]] = []
"""Functions that list the keys of the built kingdoms in which one of these commanders holds a role."""
BATTLE_SIDES: list[Callable[[Campaign], Iterable[dict[str, str]]]] = []
"""Functions that list the battles under way, each as a map from a force to the side that it fights for."""


class Fog:
    """Who plays what in a campaign, and what the GM has disclosed to them."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @cached_property
    def _subjects(self) -> list[FogSubject]:
        return [each for source in FORCE_SOURCES for each in source(self.campaign)]

    @cached_property
    def _by_charge(self) -> dict[str | None, list[FogSubject]]:
        found: dict[str | None, list[FogSubject]] = {}
        for each in self._subjects:
            for key in (each.key, each.leader, *each.superiors):
                found.setdefault(key, []).append(each)
        return found

    @property
    def force_keys(self) -> list[str]:
        return [each.key for each in self._subjects]

    @cached_property
    def _home_sides(self) -> dict[str, str]:
        return {key: side for source in HOME_SIDES for key, side in source(self.campaign)}

    @cached_property
    def _side_keys(self) -> set[str]:
        return set(self.campaign.faction_set.filter(retired=False).values_list("key", flat=True))

    @cached_property
    def _battle_sides(self) -> list[dict[str, str]]:
        return [battle for source in BATTLE_SIDES for battle in source(self.campaign)]

    @cached_property
    def _disclosures(self) -> dict[str, Shown]:
        rows = Disclosure.objects.filter(campaign=self.campaign).values_list("subject", *Shown._fields)
        return {subject: Shown(*shown) for subject, *shown in rows}

    @cached_property
    def _revelations(self) -> list[tuple[str, list[SecretTag]]]:
        """List what captives have told, each with the side that they told it to."""
        found = []
        for told in Revelation.current(self.campaign) if self.campaign.war_rules.captives else ():
            figures = [figure for figure in FIGURES if figure != "place"] if told.tracked_until is None else []
            if (told.tracked_until or 0) > self.campaign.today.day:
                figures.append("place")
            found.append((told.side, [SecretTag(told.force, figure) for figure in (NAME, "size", *figures)]))
        return found

    @cached_property
    def players(self) -> list[Membership]:
        return list(self.campaign.membership_set.filter(role=Membership.Role.PLAYER))

    def of_force(self, key: str) -> Shown:
        return self._disclosures.get(key, self.preset.forces)

    def of_side(self, key: str) -> Shown:
        return self._disclosures.get(key, self.preset.sides)

    @property
    def preset(self) -> Preset:
        return PRESETS[self.campaign.fog_preset]

    @property
    def exceptions(self) -> Collection[str]:
        """Return the keys of the forces and sides that do not follow the preset."""
        return self._disclosures.keys()

    def forces_of(self, member: Membership) -> list[FogSubject]:
        """List the forces that the member plays, including those led by a commander or a general whom they play."""
        return list({each.key: each for key in member.charges for each in self._by_charge.get(key, ())}.values())

    def sides_of(self, member: Membership) -> set[str]:
        """Return the keys of the member's sides, mixed with the keys of everything else that they play.

        A commander who leads nothing, even a captive or a dead one, keeps a player on the side that they served.
        """
        unattached = (key for key in member.charges if key not in self._by_charge)
        served = {side for key in unattached if (side := self._home_sides.get(key))}
        return {each.side for each in self.forces_of(member)} | served | set(member.charges)

    def _allies_of(self, own: frozenset[str], sides: set[str]) -> set[str]:
        """Return the forces on a player's side. In a battle that they fight in, that goes by who fights for whom."""
        allies = {each.key for each in self._subjects if each.side in sides}
        if not own:
            return allies
        for battle in self._battle_sides:
            if ours := {side for force, side in battle.items() if force in own}:
                allies -= battle.keys()
                allies |= {force for force, side in battle.items() if side in ours}
        return allies

    def players_by_force(self) -> dict[str, list[Membership]]:
        found: dict[str, list[Membership]] = {}
        for player in self.players:
            for subject in self.forces_of(player):
                found.setdefault(subject.key, []).append(player)
        return found

    def viewer(self, member: Membership) -> Viewer:
        """Work out what this member may see, from what they play and what the GM has disclosed."""
        own = frozenset(each.key for each in self.forces_of(member))
        sides = self.sides_of(member)
        revealed = {*self._side_tags(sides), *map(SecretTag, member.charges)}
        # Whoever plays a leader must be able to read what they rule, whatever the fog.
        for source in LEADERS if member.charges else ():
            revealed |= {
                SecretTag(key, part) for key in source(self.campaign, member.charges) for part in (PAGE, LEDGER)
            }
        revealed |= {SecretTag(key, OWN) for key in sides & self._side_keys}
        revealed |= {tag for side, tags in self._revelations if side in sides for tag in tags}
        known = set(own)
        allies = self._allies_of(own, sides)
        for subject in self._subjects:
            shown = self.of_force(subject.key)
            level = shown.to_allies if subject.key in allies else shown.to_others
            if level == EVERYTHING or subject.last_leader in member.charges:
                known.add(subject.key)
            elif level == GLIMPSE or (level == ONCE_MET and subject.has_fought):
                revealed |= {SecretTag(subject.key, figure) for figure in (NAME, "size", *shown.figures)}
            if subject.key in known and SecretTag(subject.side, PAGE) in revealed:
                revealed.add(SecretTag(subject.key, KINGDOM))
        return Viewer(forces=frozenset(known), revealed=frozenset(revealed), own=own)

    def _side_tags(self, ours: set[str]) -> Iterator[SecretTag]:
        usual = (
            dict.fromkeys(ours & self._side_keys, self.preset.sides) if self.preset.sides.to_allies != NOTHING else {}
        )
        for key, shown in (usual | self._disclosures).items():
            level = shown.to_allies if key in ours else shown.to_others
            if level in (PAGE, LEDGER):
                yield from (SecretTag(key, PAGE), SecretTag(key, level))

    def common_viewer(self) -> Viewer:
        """Return a viewer who sees what all the players may see, or what a newcomer would if none has joined."""
        return shared_by([self.viewer(player) for player in self.players or [Membership()]])
