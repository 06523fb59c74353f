"""The switches and the numbers of these rules. Every switch is off until a GM turns it on."""

from typing import NamedTuple

from msgspec import Struct

from rulesets.core.text import Text, phrase, require_between


class WarRules(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    recruiting: bool = False
    sieges: bool = False
    conquest: bool = False
    captives: bool = False
    missions: bool = False

    people_a_hex: int = 250
    manpower_percent: int = 5
    mourning_turns: int = 12
    levy_cr: int = 1
    barracks_cr: int = 2
    garrison_cr: int = 3
    academy_cr: int = 4
    levy_price: int = 1
    soldiers_a_week: int = 200
    overlevy_unrest: int = 1
    overlevy_percent: int = 20
    most_levied_percent: int = 200
    mercenary_rate: int = 2
    mercenary_weeks: int = 4
    mercenary_days: int = 7
    defeat_dead_percent: int = 50
    defeat_prisoners_percent: int = 25
    losses_dead_percent: int = 25

    people_a_besieger: int = 20
    siege_unrest: int = 1
    stores: int = 4
    granary_stores: int = 4
    cistern_stores: int = 2
    most_stores: int = 16
    water_percent: int = 50
    engine_die: int = 4
    hunger_penalty: int = 2
    hunger_dc: int = 10
    disease_on: int = 1
    breach_an_engine: int = 2
    repairs_a_week: int = 1
    repair_price: int = 1
    restock_a_week: int = 1

    occupier_die: int = 4
    occupied_unrest: int = 4
    sack_percent: int = 10
    sack_turns: int = 12
    sack_infamy: int = 1
    sack_die: int = 6
    sacked_unrest: int = 2
    raze_infamy: int = 3
    most_razed_unrest: int = 10
    pillage_soldiers: int = 100
    pillage_days: int = 7
    pillage_percent: int = 25

    execution_infamy: int = 1
    tracking_days: int = 7

    @property
    def is_on(self) -> bool:
        return any(getattr(self, switch) for switch in SECTIONS)

    @property
    def counts_casualties(self) -> bool:
        return self.recruiting or self.captives

    @property
    def has_towns_at_stake(self) -> bool:
        return self.sieges or self.conquest


class Number(NamedTuple):
    label: Text
    least: int = 0
    most: int = 99


class Section(NamedTuple):
    name: Text
    about: Text
    numbers: dict[str, Number]


SECTIONS = {
    "recruiting": Section(
        phrase("Recruiting"),
        phrase("Levies use manpower, cost BP and take weeks. Mercenaries can be hired. Losses are told in soldiers."),
        {
            "people_a_hex": Number(phrase("People in a hex with no settlement"), 0, 9999),
            "manpower_percent": Number(phrase("Manpower, as a share of the population (%)"), 1, 100),
            "mourning_turns": Number(phrase("Turns for which the dead use manpower")),
            "levy_cr": Number(phrase("Highest CR of a levy"), 1, 40),
            "barracks_cr": Number(phrase("Highest CR with a barracks"), 1, 40),
            "garrison_cr": Number(phrase("Highest CR with a garrison"), 1, 40),
            "academy_cr": Number(phrase("Highest CR with a military academy"), 1, 40),
            "levy_price": Number(phrase("BP for each point of a levy’s ACR")),
            "soldiers_a_week": Number(phrase("Soldiers mustered in a week"), 1, 9999),
            "overlevy_unrest": Number(phrase("Unrest for a levy over the manpower")),
            "overlevy_percent": Number(phrase("Excess over the manpower for each Economy −1 (%)"), 1, 999),
            "most_levied_percent": Number(
                phrase("Use of the manpower beyond which the GM must overrule (%)"), 100, 9999
            ),
            "mercenary_rate": Number(phrase("Mercenaries’ pay, in times their Consumption"), 1),
            "mercenary_weeks": Number(phrase("Weeks paid on hiring")),
            "mercenary_days": Number(phrase("Days until mercenaries arrive"), 1),
            "defeat_dead_percent": Number(phrase("Dead of a defeated army (%)"), 0, 100),
            "defeat_prisoners_percent": Number(phrase("Prisoners of a defeated army (%)"), 0, 100),
            "losses_dead_percent": Number(phrase("Dead among other losses (%)"), 0, 100),
        },
    ),
    "sieges": Section(
        phrase("Garrisons and sieges"),
        phrase("Armies hold towns and besiege them. Each week, engines batter the walls and the stores fall."),
        {
            "people_a_besieger": Number(phrase("Inhabitants for each point of strength needed"), 1, 9999),
            "siege_unrest": Number(phrase("Unrest at each Upkeep, for a besieged settlement")),
            "stores": Number(phrase("Weeks of stores")),
            "granary_stores": Number(phrase("Weeks more for each granary")),
            "cistern_stores": Number(phrase("Weeks more for a cistern")),
            "most_stores": Number(phrase("Most weeks of stores")),
            "water_percent": Number(phrase("Rate at which stores fall with a water border (%)"), 1, 100),
            "engine_die": Number(phrase("Sides of a siege engine’s weekly die"), 1, 20),
            "hunger_penalty": Number(phrase("Penalty for each week of hunger")),
            "hunger_dc": Number(phrase("DC of a faction’s Morale check")),
            "disease_on": Number(phrase("Besiegers fall sick on a d20 of this or less"), 0, 20),
            "breach_an_engine": Number(phrase("Lasting damage from a battle, for each engine")),
            "repairs_a_week": Number(phrase("Defense repaired in a week")),
            "repair_price": Number(phrase("BP for each point repaired")),
            "restock_a_week": Number(phrase("Weeks of stores that come back in a week")),
        },
    ),
    "conquest": Section(
        phrase("Taking a town"),
        phrase("A town that falls is occupied, sacked or razed. Armies can pillage an enemy’s land."),
        {
            "occupier_die": Number(phrase("Sides of the occupier’s die for Unrest"), 1, 20),
            "occupied_unrest": Number(phrase("Unrest for losing a town")),
            "sack_percent": Number(phrase("Share of the buildings’ cost that a sack brings (%)"), 0, 100),
            "sack_turns": Number(phrase("Turns before a town can be sacked again")),
            "sack_infamy": Number(phrase("Infamy for a sack")),
            "sack_die": Number(phrase("Sides of the die for buildings damaged"), 1, 20),
            "sacked_unrest": Number(phrase("Unrest for a sacked town")),
            "raze_infamy": Number(phrase("Infamy for razing")),
            "most_razed_unrest": Number(phrase("Most Unrest for a razed town")),
            "pillage_soldiers": Number(phrase("Fewest soldiers who can pillage"), 1, 2000),
            "pillage_days": Number(phrase("Days that a pillage takes"), 1),
            "pillage_percent": Number(phrase("Share of an improvement’s cost that a pillage brings (%)"), 0, 100),
        },
    ),
    "captives": Section(
        phrase("Captives"),
        phrase("A captor can ransom, release, exchange, execute or question a commander, and give prisoners back."),
        {
            "execution_infamy": Number(phrase("Infamy for an execution")),
            "tracking_days": Number(phrase("Days for which a betrayed army shows on the map"), 1),
        },
    ),
    "missions": Section(
        phrase("The party’s missions"),
        phrase("What the characters do in their own game changes a battle or a siege. You press Won or Lost."),
        {},
    ),
}
NO_WAR = WarRules()
ALL_ON = WarRules(**dict.fromkeys(SECTIONS, True))


def check_rules(rules: WarRules) -> None:
    for section in SECTIONS.values():
        for name, number in section.numbers.items():
            require_between(getattr(rules, name), number.least, number.most, number.label, name)
    prisoners = SECTIONS["recruiting"].numbers["defeat_prisoners_percent"].label
    most = 100 - rules.defeat_dead_percent
    require_between(rules.defeat_prisoners_percent, 0, most, prisoners, "defeat_prisoners_percent")


def describe(rules: WarRules) -> list[Text]:
    """List the switches that are on, and every number with its value."""
    return [
        *(section.name for switch, section in SECTIONS.items() if getattr(rules, switch)),
        *(
            phrase("{rule}: {choice}", rule=number.label, choice=getattr(rules, name))
            for section in SECTIONS.values()
            for name, number in section.numbers.items()
        ),
    ]
