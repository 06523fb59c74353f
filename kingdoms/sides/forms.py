"""Forms for a side and for a settlement."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.i18n import translate
from campaigns.models import Faction, Settlement
from campaigns.models.faction import SCORES
from campaigns.web.forms import RecordForm
from rulesets.kingdom.campaign.settlements import BUILDINGS, Building
from rulesets.kingdom.tables import SIZES

KINGDOM_FIELDS = ("economy", "loyalty", "stability", "unrest", "control_dc")
MOST_BUILDINGS = 12
WAR_FIELDS = ("people", "stores", "worth", "damage", "eaten", "water_border", "is_apart")


class FactionForm(RecordForm[Faction]):
    class Meta:
        model = Faction
        fields = ["name", "kind", "color", "emblem", *KINGDOM_FIELDS, "will", "treasury", "income", "overdraft", "xp"]
        fields += ["alliance", "population", "infamy"]
        help_texts = {
            "kind": _("A change to or from a party converts the treasury and the income, at 500 gp to the BP."),
            "alliance": _("On the map, sides with the same name here are friends. All others are enemies."),
            "control_dc": _("20 + hexes + districts. For a party, the DC of its Will saves."),
            "treasury": _("In BP. A party’s is in gp, at 500 to the BP."),
            "population": _("Its manpower follows from this. Blank counts only its settlements’ people."),
            "income": _("Only for the forecast: it is never added by itself."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.is_built:
            for name in ("kind", *SCORES, "control_dc", "will", "income"):
                del self.fields[name]
        if self.instance.is_built or not self.campaign.war_rules.is_on:
            del self.fields["population"], self.fields["infamy"]

    def clean_infamy(self) -> int:
        return self.cleaned_data["infamy"] or 0


class SettlementForm(RecordForm[Settlement]):
    class Meta:
        model = Settlement
        fields = ["name", "faction", *WAR_FIELDS]
        help_texts = dict.fromkeys(("people", "stores", "worth"), _("Blank follows from its buildings."))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        is_built = self.instance.faction.is_built
        is_unused = {"people": is_built, "is_apart": not self.instance.taken_from}
        for name in WAR_FIELDS:
            if is_unused.get(name) or not self.campaign.war_rules.is_on:
                del self.fields[name]
        # A built kingdom's buildings are edited on the settlement's own page.
        self.counted = {} if self.instance.pk and is_built else BUILDINGS
        for slug, building in self.counted.items():
            self.fields[slug] = forms.IntegerField(
                label=translate(building.name),
                help_text=self._uses(building),
                min_value=0,
                max_value=MOST_BUILDINGS,
                required=False,
                initial=self.instance.buildings.get(slug),
            )

    def clean_damage(self) -> int:
        return self.cleaned_data["damage"] or 0

    def clean_eaten(self) -> float:
        return self.cleaned_data["eaten"] or 0

    @property
    def war_rows(self) -> list[forms.BoundField]:
        return [self[name] for name in WAR_FIELDS if name in self.fields]

    @property
    def building_rows(self) -> list[forms.BoundField]:
        return [self[slug] for slug in self.counted]

    def _uses(self, building: Building) -> str:
        uses = [_("Defense +%(defense)s each") % {"defense": building.defense}] if building.defense else []
        if building.houses:
            houses = (
                _("Houses a religious army up to: %(size)s")
                if building.religious
                else _("Houses an army up to: %(size)s")
            )
            uses.append(houses % {"size": translate(SIZES[building.houses].name)})
        return " · ".join(uses)

    def complete(self) -> None:
        built = self.instance.buildings | {slug: self.cleaned_data[slug] for slug in self.counted}
        self.instance.buildings = {slug: count for slug, count in built.items() if count}
