from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from armies.models import Knight, knights_catalogue
from battles.engine import serialization
from battles.forms.setup import MusterForm
from battles.games.knights.setup import Setup, Unit, initial_state, setup_of
from campaigns.i18n import translate
from campaigns.models import Faction
from rulesets.knights.setup import MOST_FIGHTERS, MOST_GUARDS, MOST_ROUNDS
from rulesets.knights.sheets import STOCK_FOES
from rulesets.knights.state import BATTALIONS, ENEMY, OWN, Army, Officer, Opposition
from rulesets.knights.tables import DEFAULTS

FEWEST_UNITS = 3
POSTS = {
    "commander": _("The army’s commander"),
    "battalion0": _("First battalion"),
    "battalion1": _("Second battalion"),
    "battalion2": _("Third battalion"),
}
ROLES = {
    "ranks": _("Rank and file"),
    "champion": _("Champion"),
    "commander": _("The battalion’s commander"),
    "guard": _("The guards"),
}


class FieldRow(NamedTuple):
    title: Any
    fields: list[forms.BoundField]


class ArmyFields(NamedTuple):
    title: Any
    fields: list[forms.BoundField]
    officers: list[FieldRow]


class SetupForm(MusterForm):
    homeland = forms.ChoiceField(
        label=_("It is fought in"),
        required=False,
        choices=[("", _("neither’s homeland")), (OWN, _("the knights’ homeland")), (ENEMY, _("the enemy’s homeland"))],
    )
    rounds = forms.IntegerField(
        label=_("Rounds"), min_value=0, max_value=MOST_ROUNDS, help_text=_("Usually 8. A skirmish has 1 to 5.")
    )
    guards = forms.IntegerField(label=_("How many guards"), min_value=0, max_value=MOST_GUARDS)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        setup = setup_of(self.instance)
        self.catalogue = knights_catalogue(self.campaign)
        units = dict(setup.knights)
        self.knights = self.shortlisted(Knight.standing(self.campaign), units)
        self.unit_count = max(FEWEST_UNITS, len(setup.units) + 1)
        self.initial.update(homeland=setup.homeland, rounds=setup.rounds, guards=setup.opposition.guards)
        sides = setup.sides or self._likely_sides()
        self.camp = next((each.camp for each in Faction.current(self.campaign) if each.key == sides[0]), "")
        fit = [
            each.key
            for each in self.knights
            if each.faction.camp == self.camp and each.hp >= each.in_rules.swoons_under
        ]
        self.offer(self.knights, units if self.instance.pk or self.shortlist.is_needed else fit)
        for knight in self.knights:
            self.fields[f"{knight.key}-unit"] = self._numbered(_("Unit"), self.unit_count, units.get(knight.key, 0))
        for number, (force, army) in enumerate(zip((OWN, ENEMY), setup.armies, strict=True)):
            self.fields[force] = self.side_field(_("Side"), sides[number], for_players=force == OWN)
            self.fields[f"{force}-fighters"] = forms.IntegerField(
                label=_("Fighters"), min_value=1, max_value=MOST_FIGHTERS, initial=army.fighters
            )
            for post, officer in zip(POSTS, (army.commander, *army.battalions), strict=True):
                self._add_officer(f"{force}-{post}", officer, "commander", may_be_knight=force == OWN)
        for number, unit in enumerate([*setup.units, *[Unit()] * self.unit_count][: self.unit_count]):
            self._add_officer(f"unit{number}", unit.leader, "leader", may_be_knight=True)
            self.fields[f"unit{number}-followers"] = forms.IntegerField(
                label=_("Followers"), min_value=0, max_value=MOST_FIGHTERS, initial=unit.followers
            )
            self.fields[f"unit{number}-battalion"] = self._numbered(_("Battalion"), BATTALIONS, unit.battalion)
        foes = [(key, foe.name or translate(STOCK_FOES[key][0])) for key, foe in self.catalogue.foes.items()]
        for role, label in ROLES.items():
            self.fields[f"foe-{role}"] = forms.ChoiceField(
                label=label, choices=foes, initial=getattr(setup.opposition, role)
            )

    def _likely_sides(self) -> tuple[str, str]:
        """Choose the keys of the knights' side and of its enemy. A kingdom or party that has knights comes first."""
        knighted = set(Knight.standing(self.campaign).values_list("faction", flat=True))
        factions = list(Faction.current(self.campaign))
        own = min(factions, key=lambda each: (each.pk not in knighted, each.kind == Faction.Kind.FACTION), default=None)
        enemies = (each for each in factions if own and each.camp != own.camp)
        enemy = min(enemies, key=lambda each: each.kind != Faction.Kind.FACTION, default=None)
        return own.key if own else "", enemy.key if enemy else ""

    def _label(self, knight: Knight) -> str:
        return knight.name if knight.faction.camp == self.camp else f"{knight.name} ({knight.faction.name})"

    @staticmethod
    def _numbered(label: Any, count: int, chosen: int) -> forms.Field:
        return forms.TypedChoiceField(
            label=label, choices=[(each, each + 1) for each in range(count)], coerce=int, initial=chosen
        )

    def _add_officer(self, prefix: str, officer: Officer, row: str, *, may_be_knight: bool) -> None:
        if may_be_knight:
            listed = [("", _("One of the GM’s")), *((each.key, self._label(each)) for each in self.knights)]
            self.fields[f"{prefix}-knight"] = forms.ChoiceField(
                label=_("Led by"), choices=listed, initial=officer.knight, required=False
            )
        numbers = DEFAULTS | self.catalogue.tables
        random = forms.NumberInput({"data-dice": numbers[f"dice.{row}.dice"], "data-plus": numbers[f"dice.{row}.plus"]})
        self.fields[f"{prefix}-name"] = forms.CharField(
            label=_("Name"), max_length=60, required=False, initial=officer.name
        )
        self.fields[f"{prefix}-battle"] = forms.IntegerField(
            label=_("Battle skill"), min_value=0, max_value=99, initial=officer.battle, widget=random
        )

    def _starting(self, prefix: str) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(f"{prefix}-")]

    @property
    def side_fields(self) -> list[ArmyFields]:
        return [
            ArmyFields(
                title,
                [self[force], self[f"{force}-fighters"]],
                [FieldRow(name, self._starting(f"{force}-{post}")) for post, name in POSTS.items()],
            )
            for force, title in ((OWN, _("The knights’ army")), (ENEMY, _("The enemy")))
        ]

    @property
    def units(self) -> list[list[forms.BoundField]]:
        return [self._starting(f"unit{number}") for number in range(self.unit_count)]

    @property
    def foes(self) -> list[forms.BoundField]:
        return [*self._starting("foe"), self["guards"]]

    def _officer(self, prefix: str) -> Officer:
        typed = self.cleaned_data
        return Officer(typed[f"{prefix}-name"], typed[f"{prefix}-battle"], typed.get(f"{prefix}-knight", ""))

    def _army(self, force: str) -> Army:
        commander, first, second, third = (self._officer(f"{force}-{post}") for post in POSTS)
        return Army(self.cleaned_data[f"{force}-fighters"], commander, (first, second, third))

    def complete(self) -> None:
        typed = self.cleaned_data
        knights = tuple((each.key, typed[f"{each.key}-unit"]) for each in self.ticked)
        used = range(1 + max((unit for _key, unit in knights), default=0))
        units = tuple(
            Unit(self._officer(f"unit{each}"), typed[f"unit{each}-followers"], typed[f"unit{each}-battalion"])
            for each in used
        )
        opposition = Opposition(**{role: typed[f"foe-{role}"] for role in ROLES}, guards=typed["guards"])
        armies = (self._army(OWN), self._army(ENEMY))
        self.instance.setup = serialization.as_json(
            Setup((typed[OWN], typed[ENEMY]), armies, units, knights, opposition, typed["homeland"], typed["rounds"])
        )
        self.instance.heroes = typed[OWN] if self.instance.parent else ""
        initial_state(self.instance)
