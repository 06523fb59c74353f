"""The march planner on its own, with no map."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armies.models import nations_of, numbers_of
from campaigns.i18n import choices, translate
from campaigns.models import Campaign
from rulesets.core import distances
from rulesets.core.calendar import HOUR, MINUTES_A_DAY, clock
from rulesets.core.hexes import ORIGIN
from rulesets.core.text import Text, phrase
from rulesets.divisions import troops
from rulesets.divisions.campaign import planner, travel
from rulesets.divisions.campaign.orders import LONGEST_DAY
from rulesets.divisions.campaign.state import Column, Formation
from rulesets.divisions.tables import KINDS, TABLES
from theater.map import words

FARTHEST = 1000


class PlannerForm(forms.Form):
    km = forms.IntegerField(label=_("Distance (km)"), min_value=1, max_value=FARTHEST)
    road = forms.ChoiceField(label=_("Road"), choices=choices(TABLES.names("road")))
    start = forms.TimeField(label=_("Sets out at"), widget=forms.TimeInput({"type": "time"}))
    hours = forms.IntegerField(label=_("Hours a day"), min_value=1, max_value=LONGEST_DAY)
    fatigue = forms.FloatField(label=_("Fatigue at the start"), min_value=0, max_value=troops.MOST_FATIGUE)
    by_night = forms.BooleanField(label=_("By night too"), required=False)
    rain = forms.BooleanField(label=_("It rains"), required=False)

    def __init__(self, data: Any, campaign: Campaign) -> None:
        self.numbers = numbers_of(campaign)
        self.nations = nations_of(campaign, self.numbers)
        usual = {"km": 16, "road": "normal", "start": "06:00", "fatigue": 0, "nation": "austrian", "infantry": 8000}
        super().__init__(data or usual | {"hours": self.numbers.whole("day.march.hours")})
        names = {key: each.name for key, each in self.nations.items()}
        self.fields["nation"] = forms.ChoiceField(label=_("Nation"), choices=choices(names))
        for kind, name in KINDS.items():
            label: Any
            if kind == "artillery":
                label = _("Guns")
                most = troops.MOST_GUNS
            else:
                label = translate(name).capitalize()
                most = troops.MOST_MEN
            self.fields[kind] = forms.IntegerField(label=label, min_value=0, max_value=most, required=False)

    @property
    def troops(self) -> list[forms.BoundField]:
        return [self[name] for name in ("nation", *KINDS, "fatigue")]

    @property
    def march(self) -> list[forms.BoundField]:
        return [self[name] for name in ("km", "road", "start", "hours", "by_night", "rain")]

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data[kind] for kind in KINDS):
            self.add_error("infantry", _("Type how many men march."))

    @property
    def facts(self) -> words.Facts:
        typed = self.cleaned_data
        start = typed["start"].hour * HOUR + typed["start"].minute
        speeds = self.nations[typed["nation"]].speeds
        company = [
            Formation(
                kind, "", "", kind, typed[kind], "trained", 0, typed["fatigue"], "", speeds[kind], ORIGIN, Column()
            )
            for kind in KINDS
            if typed[kind]
        ]
        orders = Column(hours=typed["hours"], by_night=typed["by_night"], idle=0)
        theater = planner.open_road(
            self.numbers, company, typed["km"], typed["road"], orders, minute=start, rain=typed["rain"]
        )

        def at(minute: int) -> Text:
            when = phrase("day {day}, {time}", day=minute // MINUTES_A_DAY + 1, time=clock(minute))
            return phrase(
                "{entry} ({value})", entry=when, value=phrase("after {time}", time=words.duration(minute - start))
            )

        def ride(row: str) -> Text:
            return words.duration(
                HOUR * typed["km"] / travel.speed(theater, self.numbers(f"pace.{row}.speed"), typed["road"])
            )

        if not (forecast := planner.forecast(theater, company[0])):
            return [(phrase("The head arrives"), phrase("not for months"))]
        rest = forecast.arrives - start - forecast.marching
        speed = travel.speed(theater, min(each.speed for each in company), typed["road"])
        facts: words.Facts = [
            (phrase("The head arrives"), at(forecast.arrives)),
            (phrase("On the march"), (words.duration(forecast.marching), phrase("{speed} km/h", speed=float(speed)))),
        ]
        if rest > 1:
            facts.append((phrase("Resting on the way"), words.duration(rest)))
        return [
            *facts,
            (phrase("Column"), distances.length(forecast.length, Campaign.Distances.KM)),
            (phrase("Assembled, fit to fight"), at(forecast.assembled)),
            *words.fatigue_facts(theater, forecast),
            (phrase("A courier’s ride"), ride("courier")),
            (phrase("A patrol’s ride"), ride("patrol")),
        ]
