"""The GM's tools between rounds. Each is a form that gives one command."""

from typing import Any

from django import forms
from django.http import Http404
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from armies.forms import LIST_LABELS
from armies.models import LISTS, Army
from battles.forms.tools import EndTool, Tool
from battles.games.kingdom import setup
from battles.games.kingdom.heroics import HeroicsTool
from battles.games.kingdom.setup_form import (
    defense_field,
    field_fields,
    fortification_fields,
    position_fields,
    typed_works,
)
from campaigns.forms import chosen_options, option_fields
from campaigns.i18n import choices, translate
from campaigns.models import Faction
from campaigns.web.forms import refusals_on
from catalogue.picker import EntriesField
from rulesets.core.text import signed
from rulesets.kingdom.army import sheet, validation
from rulesets.kingdom.battle import state
from rulesets.kingdom.battle.commands import AddModifier, Adjust, Command, RemoveModifier, SetField
from rulesets.kingdom.battle.steps.orders import standing_strategy
from rulesets.kingdom.glossary import FIGURES, STATUSES
from rulesets.kingdom.tables import HIGHEST_MORALE, LOWEST_MORALE, STRATEGIES, WORKS


class KingdomTool(Tool):
    state: state.Battle


class AdjustTool(KingdomTool):
    layout = "battles/kingdom/adjust_tool.html"

    def prepare(self) -> None:
        battle = self.state
        catalogue = battle.catalogue
        force = battle.force(self.subject)
        if not force:
            raise Http404
        army = force.army
        self.force = force
        self.title = army.name
        tactics = {tactic: catalogue.term("tactic", tactic).name for tactic in sheet.known_tactics(army, catalogue)}
        others = [(other.key, other.army.name) for other in battle.forces if other is not force]
        self.fields.update(
            hp=forms.IntegerField(label=_("Current hp"), min_value=0, max_value=sheet.hp_max(army), initial=force.hp),
            morale=forms.IntegerField(
                label=_("Morale"), min_value=LOWEST_MORALE, max_value=HIGHEST_MORALE, initial=army.morale
            ),
            status=forms.ChoiceField(label=_("Status"), choices=choices(STATUSES), initial=force.status),
            tactic=forms.ChoiceField(label=_("Tactic"), choices=choices(tactics), initial=force.tactic),
            strategy=forms.ChoiceField(
                label=_("Strategy"),
                choices=choices({slug: each.name for slug, each in STRATEGIES.items()}),
                initial=standing_strategy(battle, force),
            ),
            **position_fields(
                catalogue, force.conditions, force.exempt, fortified=bool(force.fortification), trapped=force.trapped
            ),
            names_strikers=forms.BooleanField(
                label=_("If it routs, only these take a parting shot:"),
                required=False,
                initial=force.struck_by is not None,
            ),
            struck_by=forms.MultipleChoiceField(
                label=_("Armies"),
                choices=others,
                widget=forms.CheckboxSelectMultiple,
                required=False,
                initial=list(force.struck_by or ()),
            ),
        )
        for name, kind in LISTS.items():
            self.fields[name] = EntriesField(
                catalogue, kind, without=sheet.BASIC_TACTICS, label=LIST_LABELS[name], initial=list(getattr(army, name))
            )
        if army.commander:
            self.fields["boons"] = EntriesField(catalogue, "boon", label=_("Boons"), initial=list(army.commander.boons))
        if not battle.fortifications:
            del self.fields["fortified"]
        if "significant-defense" in army.abilities:
            self._ask_who_overcomes(force)

    def _ask_who_overcomes(self, force: state.Force) -> None:
        for enemy in self.state.enemies(force):
            self.fields[f"overcome-{enemy.key}"] = forms.TypedChoiceField(
                label=_("%(army)s overcomes its defense") % {"army": enemy.army.name},
                choices=[("", _("if its attacks are magical")), (True, _("yes")), (False, _("no"))],
                coerce=lambda value: value == "True",
                empty_value=None,
                required=False,
                initial=force.overcome_by.get(enemy.key),
            )

    @property
    def overcoming(self) -> list[forms.BoundField]:
        return self.starting("overcome-")

    def clean(self) -> None:
        """Check hp as the army's own form does. Given alone, 0 hp defeats the army, and a new status sets its hp."""
        cleaned = self.cleaned_data
        changed = self.changed_data
        army = self.force.army
        if self.errors:
            return
        is_defeated = cleaned["status"] == "defeated"
        if "hp" in changed and (cleaned["hp"] or "status" in changed):
            with refusals_on(self):
                validation.check_hp(army, cleaned["hp"], is_defeated=is_defeated)
        elif "status" in changed:
            cleaned["hp"] = validation.hp_for_status(army, cleaned["hp"], is_defeated=is_defeated)

    def command(self) -> Command:
        cleaned = self.cleaned_data
        changes: dict[str, Any] = {
            name: tuple(cleaned[name]) if isinstance(cleaned[name], list) else cleaned[name]
            for name in self.changed_data
            if name in Adjust.__struct_fields__
        }
        if cleaned["hp"] != self.force.hp:
            changes["hp"] = cleaned["hp"]
        changes["struck_by"] = tuple(cleaned["struck_by"]) if cleaned["names_strikers"] else None
        if "fortified" in self.changed_data:
            changes["fortification"] = self.state.fortifications[0].name if cleaned["fortified"] else ""
        if rulings := {field.name.removeprefix("overcome-"): cleaned[field.name] for field in self.overcoming}:
            changes["overcome_by"] = {enemy: does for enemy, does in rulings.items() if does is not None}
        return Adjust(self.subject, **changes)


class FieldTool(KingdomTool):
    title = _("Battlefield conditions and house rules")
    layout = "battles/kingdom/field_tool.html"

    def prepare(self) -> None:
        battle = self.state
        self.fields.update(field_fields(battle.catalogue, battle.conditions, battle.terrain))
        self.options = option_fields(battle.options, in_battle=True)
        self.fields.update(self.options)
        if not battle.fortifications:
            self.fields.update(fortification_fields(self.seat.campaign))
            return
        for number, part in enumerate(battle.fortifications[0].parts):
            self.fields[f"work_{number}"] = defense_field(part.name or translate(WORKS[part.kind]), part.defense)

    @property
    def work_rows(self) -> list[forms.BoundField]:
        return self.starting("work_")

    @property
    def option_rows(self) -> list[forms.BoundField]:
        return [self[name] for name in self.options]

    def _fortifications(self) -> tuple[state.Fortification, ...]:
        cleaned = self.cleaned_data
        if not self.state.fortifications:
            built = setup.fortification(self.seat.campaign, cleaned["settlement"], typed_works(cleaned))
            return (built,) if built else ()
        first, *others = self.state.fortifications
        parts = tuple(replace(part, defense=cleaned[f"work_{number}"] or 0) for number, part in enumerate(first.parts))
        return (replace(first, parts=parts), *others)

    def command(self) -> Command:
        cleaned = self.cleaned_data
        return SetField(
            tuple(cleaned["conditions"]),
            cleaned["terrain"],
            self._fortifications(),
            chosen_options(self.state.options, cleaned),
        )


class ModifierTool(KingdomTool):
    title = _("Add a named modifier")
    button = _("Add")

    name = forms.CharField(label=_("Name"), max_length=60, help_text=_("It shows in the breakdowns and the log."))
    whom = forms.ChoiceField(label=_("For"))
    figure = forms.ChoiceField(label=_("Stat"), choices=choices(FIGURES))
    amount = forms.IntegerField(label=_("Amount"), min_value=-99, max_value=99)
    lasts = forms.ChoiceField(
        label=_("Lasts"), choices=[("round", _("the next round")), ("battle", _("the whole battle"))]
    )

    def prepare(self) -> None:
        armies = [(f"army:{force.key}", force.army.name) for force in self.state.fighting]
        sides = [(f"side:{side.key}", side.name) for side in self.state.sides]
        self.fields["whom"].choices = [(_("One army"), armies), (_("A whole side"), sides)]  # type: ignore[attr-defined]

    def command(self) -> Command:
        cleaned = dict(self.cleaned_data)
        kind, _colon, key = cleaned.pop("whom").partition(":")
        return AddModifier(state.Ruling(**cleaned | {kind: key}))


class LiftTool(KingdomTool):
    title = _("Remove a modifier")
    button = _("Remove")

    def prepare(self) -> None:
        names = {force.key: force.army.name for force in self.state.forces} | {
            side.key: side.name for side in self.state.sides
        }
        listed = [
            (
                number,
                f"{ruling.name} ({names[ruling.army or ruling.side]}, {signed(ruling.amount)})",
            )
            for number, ruling in enumerate(self.state.rulings)
        ]
        self.fields["number"] = forms.TypedChoiceField(label=_("Modifier"), choices=listed, coerce=int)

    def command(self) -> Command:
        return RemoveModifier(self.cleaned_data["number"])


class ReinforceTool(KingdomTool):
    title = _("Bring in reinforcements")
    button = _("Bring them in")

    def prepare(self) -> None:
        campaign = self.seat.campaign
        armies = Army.available(campaign)
        hint = "" if armies else _("Every army of this campaign is already in a battle. Raise another first.")
        self.fields["army"] = forms.ModelChoiceField(
            armies, label=_("Army"), to_field_name="key", empty_label=None, help_text=hint
        )
        self.fields["army"].label_from_instance = lambda army: f"{army} ({army.faction})"  # type: ignore[attr-defined]
        self.fields["side"] = forms.ModelChoiceField(
            Faction.current(campaign),
            label=_("Fights for"),
            to_field_name="key",
            required=False,
            empty_label=_("its own side"),
        )

    def apply(self, version: int) -> None:
        army = self.cleaned_data["army"]
        setup.reinforce(
            seat=self.seat,
            battle=self.battle,
            version=version,
            army=army,
            side=self.cleaned_data["side"] or army.faction,
        )


TOOLS: dict[str, type[Tool]] = {
    "adjust": AdjustTool,
    "field": FieldTool,
    "modifier": ModifierTool,
    "lift": LiftTool,
    "reinforce": ReinforceTool,
    "heroics": HeroicsTool,
    "end": EndTool,
}
