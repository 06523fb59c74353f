"""The encounter builder's form. It is read from the address, and saves nothing."""

from dataclasses import dataclass
from functools import cached_property

from django import forms
from django.utils.translation import gettext as _
from msgspec.structs import replace

from armies.bestiary.fields import MountField
from armies.forms import size_choices
from battles.engine.start import side_of
from battles.games.kingdom.encounter import adding, sides
from battles.games.kingdom.encounter.address import SIDES, Address
from battles.games.kingdom.encounter.sources import Source, Sources
from battles.games.kingdom.setup import fortification
from battles.games.kingdom.setup_form import (
    field_fields,
    fortification_fields,
    modifier_fields,
    typed_modifier,
    typed_works,
)
from campaigns.i18n import choices, translate
from campaigns.models import Campaign, Faction
from campaigns.names import natural
from campaigns.web.forms import refuse
from campaigns.web.listing import NamedRecord, Shortlist
from catalogue.models import catalogue_of
from catalogue.picker import EntriesField
from rulesets.core.modifiers import Term
from rulesets.core.text import Refusal, Text
from rulesets.kingdom.army import sheet
from rulesets.kingdom.army.emblems import emblem_of
from rulesets.kingdom.battle import state
from rulesets.kingdom.bestiary.soldiers import mounted
from rulesets.kingdom.glossary import of_battle
from rulesets.kingdom.odds import matchups
from rulesets.kingdom.odds.matchups import ENEMY, MOST_ALIKE, PARTY, Contingent, Encounter
from rulesets.kingdom.tables import STRATEGIES, WORKS
from rulesets.kingdom.war.missions import READY_MADE, Stakes, ready_made, stake_words


@dataclass(frozen=True)
class Row:
    prefix: str
    key: str
    source: Source
    fields: list[forms.BoundField]
    force: state.Force | None
    """The first of its armies, once the encounter is whole."""
    terms: list[Term]
    """Its resources and its special abilities."""
    is_copied: bool

    @property
    def emblem(self) -> str:
        return emblem_of(self.force.army if self.force else self.source.troops)

    @property
    def acr(self) -> str:
        return sheet.acr(self.force.army) if self.force else ""


@dataclass(frozen=True)
class SidePanel:
    key: str
    title: str
    faction: Faction
    rows: list[Row]
    questions: list[adding.Question]
    typed: str
    pick: forms.BoundField
    fights_for: forms.BoundField
    position: forms.BoundField
    modifier: list[forms.BoundField]


@dataclass(frozen=True)
class MissionChoice:
    slug: str
    name: Text
    stakes: Stakes
    if_won: tuple[Text, ...]
    if_lost: tuple[Text, ...]
    is_ticked: bool


class EncounterForm(forms.Form):
    encounter: Encounter | None = None
    battle: state.Battle | None = None
    """The encounter's battle, if the form is valid and each side has an army."""

    def __init__(self, address: Address, sources: Sources, campaign: Campaign) -> None:
        super().__init__(address.query.copy())
        self.address = address
        self.sources = sources
        self.campaign = campaign
        self.catalogue = catalogue_of(campaign)
        self.rows = {row: source for row in address.every_row if (source := sources.get(self.data[f"{row}-who"]))}
        armies = {side: [it.army for row, it in self.rows.items() if row[0] == side and it.army] for side in SIDES}
        self.factions, offered = sides.choose(campaign, armies, {side: self.data.get(f"{side}-side") for side in SIDES})

        self.fields |= field_fields(self.catalogue, (), "plains") | fortification_fields(campaign)
        behind = [(ENEMY, _("The enemy")), (PARTY, _("The party"))]
        self._add("behind", forms.ChoiceField(label=_("Held by"), choices=behind), ENEMY)
        self._add("terrain", self.fields["terrain"], "plains")
        for side in SIDES:
            self.fields[f"{side}-position"] = EntriesField(self.catalogue, "position", label=_("This side’s position"))
            self.fields[f"{side}-pick"] = self._pick_field()
            self.fields[f"{side}-side"] = forms.ChoiceField(label=_("Fights for"), choices=offered, required=False)
            self.fields |= {f"{side}-modifier-{name}": field for name, field in modifier_fields(None).items()}
            self._add(f"{side}-modifier-figure", self.fields[f"{side}-modifier-figure"], "om-dv")
        names = {slug: each.name for slug, each in READY_MADE.items() if campaign.war_rules.missions}
        self.fields["mission"] = forms.MultipleChoiceField(choices=choices(names), required=False)
        for row, source in self.rows.items():
            self._add_row(row, source)

    def _add(self, name: str, field: forms.Field, default: str) -> None:
        self.fields[name] = field
        self.data[name] = self.data.get(name) or default  # type: ignore[index]

    def _pick_field(self) -> forms.Field:
        present = {source.army for source in self.rows.values()}
        others = [each for each in self.sources.armies.values() if each not in present]
        named = [NamedRecord(each.key, f"{each.name} ({each.faction})", each.faction.name) for each in others]
        listed = [
            ("", _("…or choose an army")),
            (_("Armies"), Shortlist("").of(named, lambda _key: False)),
            (_("Army templates"), [(key, str(each)) for key, each in self.sources.templates.items()]),
        ]
        widget = forms.Select({"data-clears": True, "aria-label": _("Add an army")})
        return forms.ChoiceField(choices=listed, required=False, widget=widget)

    def _add_row(self, row: str, source: Source) -> None:
        names = {slug: translate(entry.name) for slug, entry in self.catalogue.of_kind("tactic").items()}
        if source.army:
            known = (*sheet.known_tactics(source.troops, self.catalogue), self.data.get(f"{row}-tactic"))
            names = {slug: name for slug, name in names.items() if slug in known}
        tactics = sorted(names.items(), key=lambda each: (each[0] != "standard", natural(each[1])))
        strategies = choices({slug: each.name for slug, each in STRATEGIES.items()})
        self._add(f"{row}-number", forms.IntegerField(label=_("Armies"), min_value=1, max_value=MOST_ALIKE), "1")
        self._add(f"{row}-size", forms.ChoiceField(label=_("Size"), choices=size_choices()), source.troops.size)
        self._add(f"{row}-tactic", forms.ChoiceField(label=_("Tactic"), choices=tactics), "standard")
        self._add(f"{row}-strategy", forms.ChoiceField(label=_("Strategy"), choices=strategies), "standard")
        if not source.army:
            self._add(f"{row}-health", forms.IntegerField(label=_("hp (%)"), min_value=1, max_value=100), "100")
        if source.soldiers:
            self.fields[f"{row}-mount"] = MountField(self.data.get(f"{row}-mount", ""))

    def _contingent(self, row: str, source: Source) -> Contingent:
        typed = {part: self.cleaned_data[f"{row}-{part}"] for part in ("size", "number", "tactic", "strategy")}
        health = self.cleaned_data.get(f"{row}-health", 100)
        mount = self.cleaned_data.get(f"{row}-mount")
        troops = mounted(source.troops, mount) if mount else source.troops
        return Contingent(row[0], troops, source.army.hp if source.army else None, health=health, **typed)

    def _field(self) -> state.Battle:
        typed = self.cleaned_data
        fort = fortification(self.campaign, typed["settlement"], typed_works(typed))
        return state.Battle(
            tuple(replace(side_of(faction), key=key) for key, faction in self.factions.items()),
            [],
            self.catalogue,
            self.campaign.house_rules,
            tuple(typed["conditions"]),
            typed["terrain"],
            (fort,) if fort else (),
            tuple(filter(None, (typed_modifier(typed, f"{side}-modifier", side) for side in SIDES))),
        )

    def clean(self) -> None:
        if self.errors or {row[0] for row in self.rows} != set(SIDES):
            return
        typed = self.cleaned_data
        contingents = tuple(self._contingent(row, source) for row, source in self.rows.items())
        positions = {side: tuple(typed[f"{side}-position"]) for side in SIDES}
        self.encounter = Encounter(self._field(), contingents, positions, typed["behind"])
        try:
            self.battle = matchups.build_battle(self.encounter)
        except Refusal as refusal:
            refuse(self, Refusal(refusal.reason))

    @cached_property
    def forces(self) -> dict[str, list[state.Force]]:
        """Return the forces of each row, or nothing while there is no battle."""
        if not (self.is_valid() and self.battle):
            return {}
        left = iter(self.battle.forces)
        return {row: [next(left) for _each in range(self.cleaned_data[f"{row}-number"])] for row in self.rows}

    def _row(self, row: str, source: Source) -> Row:
        is_changed = (self.data[f"{row}-size"], self.data[f"{row}-number"]) != (source.troops.size, "1")
        return Row(
            row,
            self.data[f"{row}-who"],
            source,
            [self[name] for name in self.fields if name.startswith(f"{row}-")],
            next(iter(self.forces.get(row, ())), None),
            [
                *(self.catalogue.term("resource", each) for each in source.troops.resources),
                *(self.catalogue.term("ability", each) for each in source.troops.abilities),
            ],
            bool(source.army) and is_changed,
        )

    @cached_property
    def panels(self) -> list[SidePanel]:
        return [
            SidePanel(
                side,
                title,
                self.factions[side],
                [self._row(row, source) for row, source in self.rows.items() if row[0] == side],
                list(adding.questions(self.address, self.sources, side)),
                self.data.get(f"{side}-add", ""),
                self[f"{side}-pick"],
                self[f"{side}-side"],
                self[f"{side}-position"],
                [self[f"{side}-modifier-{part}"] for part in ("amount", "figure", "name")],
            )
            for side, title in ((PARTY, _("The party")), (ENEMY, _("The enemy")))
        ]

    @cached_property
    def missions(self) -> list[MissionChoice]:
        """List the ready-made missions that the party could attempt in this encounter."""
        if not (self.campaign.war_rules.missions and self.is_valid() and self.battle):
            return []
        words = of_battle(self.battle)
        return [
            MissionChoice(
                slug,
                READY_MADE[slug].name,
                stakes,
                tuple(stake_words(each, words) for each in stakes.won),
                tuple(stake_words(each, words) for each in stakes.lost),
                is_ticked=slug in self.cleaned_data["mission"],
            )
            for slug, stakes in ready_made(self.battle, PARTY).items()
        ]

    @property
    def work_rows(self) -> list[forms.BoundField]:
        return [self[f"work_{kind}"] for kind in WORKS]

    @property
    def has_walls(self) -> bool:
        return any(field.value() for field in (self["settlement"], *self.work_rows))
