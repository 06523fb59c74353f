from collections.abc import Container, Iterable, Mapping
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from django import forms
from django.db.models import QuerySet

from armies.models import Army
from battles.engine.start import Combatant
from battles.models import Battle
from campaigns.models import Faction
from campaigns.web.forms import RecordForm
from campaigns.web.listing import Shortlist, names_of

Offered = TypeVar("Offered", bound=Combatant)


class BattleForm(RecordForm[Battle]):
    """The base of a battle's setup form. `asked` is a search among possible combatants, with the ticks so far."""

    class Meta:
        model = Battle
        fields = ["name", "notes"]
        widgets = {"notes": forms.Textarea(attrs={"rows": 2})}

    def __init__(self, *args: Any, asked: Mapping[str, Any] | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.asked = self.data or asked or {}
        self.shortlist = Shortlist(self.asked.get("q", ""))

    def shortlisted(self, records: QuerySet[Offered], placed: Container[str]) -> list[Offered]:
        listed = self.shortlist.of(names_of(records), lambda key: key in placed or f"{key}-fights" in self.asked)
        return list(records.filter(key__in=dict(listed)))

    def clean(self) -> None:
        # Ignore errors of combatants that do not fight: their figures are unused, and a search may have unlisted them.
        for name in list(self.errors):
            if self.cleaned_data.get(f"{name.rpartition('-')[0]}-fights") is False:
                del self.errors[name]
        super().clean()


class Candidate(NamedTuple):
    record: Combatant
    is_army: bool
    tick: forms.BoundField
    fields: list[forms.BoundField]


class MusterForm(BattleForm):
    """A setup form in which each combatant that is ticked fights for its own side."""

    who = forms.Field(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._offered: list[Combatant] = []

    def offer(self, records: Iterable[Combatant], ticked: Container[str]) -> None:
        for record in records:
            self._offered.append(record)
            self.fields[f"{record.key}-fights"] = forms.BooleanField(
                label=record.name, required=False, initial=record.key in ticked
            )

    def side_field(self, label: Any, chosen: str, *, for_players: bool) -> forms.Field:
        """Return a field for choosing a side.

        By default, the players are a kingdom or a party, and their enemy a mere faction.
        """
        factions = list(Faction.current(self.campaign))
        likely = (each.key for each in factions if (each.kind != Faction.Kind.FACTION) == for_players)
        return forms.ChoiceField(
            label=label, choices=[(each.key, each.name) for each in factions], initial=chosen or next(likely, None)
        )

    @property
    def ticked(self) -> list[Combatant]:
        return [record for record in self._offered if self.cleaned_data[f"{record.key}-fights"]]

    @property
    def candidates(self) -> list[tuple[Faction, list[Candidate]]]:
        def candidate(record: Combatant) -> Candidate:
            tick, *fields = (field for field in self if field.name.startswith(f"{record.key}-"))
            return Candidate(record, isinstance(record, Army), tick, fields)

        by_side = groupby(sorted(self._offered, key=lambda each: each.faction.pk), lambda each: each.faction)
        return [(faction, list(map(candidate, records))) for faction, records in by_side]
