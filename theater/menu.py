"""A campaign's menu: six sections, some with tabs. It shows only the games that the campaign plays."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from armies.barracks.registry import barracks_kinds
from campaigns.access import Seat


class Tab(NamedTuple):
    label: str
    path: str
    """The page's address, under the campaign's."""


class Section(NamedTuple):
    label: str
    icon: str
    tabs: Sequence[Tab]
    """Its pages. The section's own link leads to the first."""
    also: Sequence[str] = ()
    """The addresses of other pages that belong to it."""

    def holds(self, path: str) -> bool:
        return path.startswith((*(tab.path for tab in self.tabs), *self.also))


def _force_tabs(seat: Seat) -> list[Tab]:
    campaign = seat.campaign
    tabs = []
    if campaign.plays_mass_combat:
        tabs += [Tab(_("Armies"), "armies/"), Tab(_("Commanders"), "commanders/")]
        if seat.is_gm:
            tabs += [
                Tab(_("Army templates"), "unit-types/"),
                Tab(_("Bestiary"), "bestiary/"),
                Tab(_("Rulebook"), "rulebook/"),
            ]
    if barracks_kinds(campaign):
        tabs.append(Tab(_("Barracks"), "barracks/"))
    if "divisions" in campaign.rulesets:
        tabs.append(Tab(_("Orders of battle"), "divisions/"))
    return tabs


def sections(seat: Seat) -> list[Section]:
    """List the sections of this seat's menu."""
    sides = _("Kingdom") if seat.campaign.plays_mass_combat else _("Sides")
    has_war = seat.campaign.plays_mass_combat and (seat.is_gm or seat.campaign.war_rules.is_on)
    found = [
        Section(sides, "kingdom", [Tab(sides, "kingdom/")], ("factions/", "settlements/", "kingdoms/")),
        Section(_("Armies"), "armies", _force_tabs(seat), ("stores/", "pictures/")),
        Section(
            _("Battles"), "battles", [Tab(_("Battles"), "battles/"), *([Tab(_("War"), "war/")] if has_war else [])]
        ),
        Section(_("Map"), "map", [Tab(_("Map"), "map/")]),
        Section(
            _("Chronicle"),
            "chronicle",
            [
                Tab(_("Chronicle"), "chronicle/"),
                Tab(_("Journal"), "journal/"),
                Tab(_("Recaps"), "recap/"),
                Tab(_("History of the war"), "history/"),
            ],
        ),
    ]
    if seat.is_gm:
        tabs = [
            Tab(_("Campaign"), "settings/"),
            Tab(_("Calendar"), "settings/calendar/"),
            *([Tab(_("War with stakes"), "settings/war/")] if has_war else []),
            Tab(_("Players"), "players/"),
            Tab(_("Fog of war"), "fog/"),
            Tab(_("Dice and deadlines"), "players/customs/"),
            Tab("Discord", "settings/discord/"),
        ]
        found.append(Section(_("Settings"), "settings", tabs))
    return [section for section in found if section.tabs]
