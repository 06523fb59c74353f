"""Which part of the manual explains each page of the app."""

import re

from django.urls import reverse

from theater.manual import pages

HOME = "guide"
PARTS = {
    "kingdoms/new/": "kingdom#start-one",
    "kingdoms/import/": "kingdom#start-one",
    "kingdoms/rulebook/": "kingdom#your-own-buildings-and-events",
    "kingdoms/*/turn/": "kingdom#the-turn",
    "kingdoms/": "kingdom#the-pages",
    "kingdom/": "kingdom",
    "factions/new/": "guide#set-up-a-campaign",
    "factions/*/edit/": "guide#set-up-a-campaign",
    "factions/": "guide#between-battles",
    "settlements/": "war#garrisons-and-sieges",
    "armies/import/": "import-export#import-armies",
    "armies/export/": "import-export#export",
    "armies/": "guide#armies-and-commanders",
    "commanders/": "guide#armies-and-commanders",
    "pictures/": "guide#armies-and-commanders",
    "stores/": "guide#between-battles",
    "unit-types/": "guide#armies-and-commanders",
    "rulebook/": "guide#homebrew",
    "bestiary/": "encounters#the-bestiary",
    "barracks/foes/": "knights",
    "barracks/tables/": "knights#which-figures-are-unchecked",
    "barracks/": "guide#other-games",
    "divisions/": "divisions#setting-up",
    "battles/encounter/": "encounters#build-an-encounter",
    "battles/sandbox/": "odds#other-odds",
    "battles/balance/": "odds#other-odds",
    "battles/upload/": "import-export#battle-files",
    "battles/*/recap/": "story#recaps",
    "battles/*/report/": "players#the-table-display-and-the-report",
    "battles/": "guide#fight-a-battle",
    "war/levy/": "war#recruiting",
    "war/towns/": "war#garrisons-and-sieges",
    "war/captives/": "war#captives",
    "war/missions/": "war#the-partys-missions",
    "war/": "war",
    "map/": "map",
    "time/": "guide#between-battles",
    "appointments/": "guide#the-calendar",
    "chronicle/": "guide#mistakes",
    "journal/": "story#the-journal",
    "recap/": "story#recaps",
    "history/": "story#the-history-of-the-war",
    "settings/calendar/": "guide#the-calendar",
    "settings/war/": "war",
    "settings/discord/": "story#discord",
    "settings/": "guide#set-up-a-campaign",
    "players/customs/": "players#over-days",
    "players/": "players#bring-them-in",
    "fog/": "players#what-they-see",
    "restore/": "import-export#backups",
    "account/": "running#accounts",
    "sign-in/": "running#accounts",
    "join/": "players#if-you-are-a-player",
    "admin/": "running#editing-the-rules-for-the-whole-site",
    "status/": "hosting",
}
"""By the start of a page's route, within its campaign. The first that fits is used."""
CAMPAIGN = "campaigns/*/"
A_PLAYERS = "players#if-you-are-a-player"
FOR_THE_GM = ("guide", "war", "kingdom")
"""The pages in place of which a player reads `A_PLAYERS`, which links to the rules in them."""


def part_for(route: str, *, game: str = "", is_player: bool = False) -> str:
    """Return the page and the anchor that explain a route. `game` names the ruleset, on a battle's page."""
    shape = re.sub(r"<[^>]*>", "*", route)
    if shape == CAMPAIGN:
        part = "guide#between-battles"
    else:
        part = next((part for start, part in PARTS.items() if shape.removeprefix(CAMPAIGN).startswith(start)), HOME)
    # The other games' pages bear their rulesets' names. That of mass combat is the guide.
    if part == PARTS["battles/"] and game != "kingdom" and game in pages.names():
        return game
    return A_PLAYERS if is_player and part.partition("#")[0] in FOR_THE_GM else part


def address(part: str, language: str) -> str:
    name, mark, anchor = part.partition("#")
    return reverse("manual", args=[pages.in_language(name, language)]) + mark + anchor
