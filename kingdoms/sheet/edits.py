"""The GM's changes to a kingdom's settings, stats, modifiers and events."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict, replace

from campaigns.i18n import choices, translate
from campaigns.models import Faction
from campaigns.names import natural
from kingdoms import storage
from kingdoms.editing import Edit, amount_field
from kingdoms.founding import services as founding
from kingdoms.models import Kingdom
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom import tables as mass_combat
from rulesets.kingdom_building import land, sheet, state, typed
from rulesets.kingdom_building.comparing import CHECKS
from rulesets.kingdom_building.entries import LASTING_STATS
from rulesets.kingdom_building.events.places import ON_A_HEX
from rulesets.kingdom_building.events.troubles import evict
from rulesets.kingdom_building.glossary import PURPOSES, STATS
from rulesets.kingdom_building.play import Play
from rulesets.kingdom_building.tables import ALIGNMENTS, ROLLERS

ALIGNMENT_NAMES = {slug: mass_combat.ALIGNMENTS[code] for slug, code in ALIGNMENTS.items()}
ROLE_NAMES = {slug: role.name for slug, role in mass_combat.ROLES.items()}
RENOWN = {stat: STATS[stat] for stat in ("fame", "infamy")}
SWITCHES = ("in_setup", "players_carry_out", "is_unattended", "on_map", "hides_land")
OPTIONS: dict[str, tuple[Any, object, object]] = {
    "district_consumption": (_("Each district adds 1 to Consumption"), True, False),
    "discounts": (_("A building gives one discount for each type that it lists, not one in all"), "each-type", "one"),
    "failed_taxes": (_("A failed Economy check still brings taxes"), "paid", "none"),
    "event_effects": (_("A harmful event’s changes to scores stay, and do not end after a turn"), "lasting", "turn"),
    "settlement_fame": (_("Settlements’ modifiers add to Fame and Infamy"), True, False),
    "unsponsored": (_("A small kingdom buys BP for less gold"), True, False),
    "granaries": (_("Granaries store a surplus against lean months"), True, False),
}
"""Each of the rules' options as a box to tick: its label, and its value when ticked and when not."""
DUTIES = CHECKS | {"enforcer": PURPOSES["enforcer"], "event": phrase("An event’s checks")}


class Settings(Edit):
    title = _("Kingdom settings")
    template = "kingdoms/settings.html"

    alignment = forms.ChoiceField(label=_("Alignment"), choices=choices(ALIGNMENT_NAMES))
    renown = forms.ChoiceField(label=_("Growing adds to"), choices=choices(RENOWN))

    def prepare(self) -> None:
        record = self.kingdom.record
        self.fields.update(forms.fields_for_model(Kingdom, SWITCHES))
        self.fields["in_setup"].help_text = _(
            "Your own orders cost nothing, count against no limit, and apply at once."
        )
        self.fields["is_unattended"].help_text = _(
            "Time does not stop for it. It buys only what is in its plan, and takes the default choices."
        )
        if not founding.has_map(record.campaign):
            del self.fields["on_map"], self.fields["hides_land"]
        self.initial = {name: getattr(record, name) for name in SWITCHES}
        self.initial |= {"alignment": self.state.alignment, "renown": self.state.renown}
        for name, (label, ticked, _unticked) in OPTIONS.items():
            is_ticked = getattr(self.state.options, name) == ticked
            self.fields[name] = forms.BooleanField(label=label, required=False, initial=is_ticked)
        for duty, label in DUTIES.items():
            role = self.state.rollers.get(duty, ROLLERS[duty])
            self.fields[duty] = forms.ChoiceField(label=translate(label), choices=choices(ROLE_NAMES), initial=role)

    @property
    def sections(self) -> list[tuple[Any, list[forms.BoundField]]]:
        names = {
            _("The kingdom"): ("alignment", "renown", *SWITCHES),
            _("Who rolls"): tuple(DUTIES),
            _("Options"): tuple(OPTIONS),
        }
        return [(title, [self[name] for name in listed if name in self.fields]) for title, listed in names.items()]

    def apply(self, record: Kingdom, play: Play) -> None:
        cleaned = self.cleaned_data
        kingdom = play.kingdom
        kingdom.alignment = cleaned["alignment"]
        kingdom.renown = cleaned["renown"]
        kingdom.rollers = {duty: cleaned[duty] for duty in DUTIES if cleaned[duty] != ROLLERS[duty]}
        chosen = {name: on if cleaned[name] else off for name, (_label, on, off) in OPTIONS.items()}
        kingdom.options = state.Options(**asdict(kingdom.options) | chosen)
        if not cleaned["in_setup"]:
            _end_setup(record, kingdom)
        if cleaned.get("on_map") and not record.on_map:
            _require_on_map(record, kingdom)
        for name in SWITCHES:
            setattr(record, name, cleaned.get(name, getattr(record, name)))


def _require_on_map(record: Kingdom, kingdom: state.Kingdom) -> None:
    """Refuse to put a kingdom on the map unless each of its hexes bears the label of one there."""
    hex_map = record.campaign.map_set.get(retired=False).hex_map
    strays = tuple(
        each.name for each in kingdom.hexes if not (at := hex_map.locate(each.name)) or at.label != each.name
    )
    if strays:
        reason = phrase("These hexes are not on the map: {names}. Rename them first, such as F4.", names=strays[:10])
        raise Refusal(reason, "on_map")


def _end_setup(record: Kingdom, kingdom: state.Kingdom) -> None:
    if record.matches_typed:
        typed.match(kingdom, {stat: getattr(record.faction, stat) for stat in storage.TYPED_STATS})
    record.in_setup = record.matches_typed = False


class EndSetup(Edit):
    title = _("Finish the setup")

    def apply(self, record: Kingdom, play: Play) -> None:
        _end_setup(record, play.kingdom)


class Stats(Edit):
    title = _("Override a stat")
    about = _("The scores, the Control DC and Consumption are sums. To change one, add a modifier.")

    def prepare(self) -> None:
        now = self.state
        self.fields.update(forms.fields_for_model(Faction, ["treasury", "unrest", "xp"]))
        for stat in RENOWN:
            self.fields[stat] = amount_field(translate(STATS[stat]), least=0)
        self.fields["next_consumption"] = amount_field(translate(STATS["next_consumption"]), least=0)
        self.fields["stored_food"] = amount_field(_("BP in the granaries"), least=0)
        self.fields["played"] = amount_field(_("Number of the latest turn"), least=0)
        self.fields["had_event"] = forms.BooleanField(label=_("The last turn had an event"), required=False)
        self.initial = {name: getattr(now, name) for name in self.fields if name != "played"}
        self.initial |= {"played": now.turn.number} | {stat: sheet.renown(now, stat).value for stat in RENOWN}
        if now.has_ended:
            self.fields["has_ended"] = forms.BooleanField(
                label=_("It has come to an end"), required=False, initial=True
            )

    def apply(self, record: Kingdom, play: Play) -> None:
        kingdom = play.kingdom
        for name in self.changed_data:
            value = self.cleaned_data[name]
            if value is None:
                continue
            if name in RENOWN:
                value += getattr(kingdom, name) - sheet.renown(kingdom, name).value
            if name == "played":
                kingdom.unsettled = {
                    role: last + value - kingdom.turn.number for role, last in kingdom.unsettled.items()
                }
                kingdom.turn = replace(kingdom.turn, number=value)
            else:
                setattr(kingdom, name, value)
        if "has_ended" in self.changed_data:
            record.played_until = record.campaign.today.turn


class AddModifier(Edit):
    title = _("Add a modifier")
    about = _("For a treaty, a trade route, a form of government, or anything else. Players can read its name.")
    template = "kingdoms/modifier_form.html"

    name = forms.CharField(label=_("Name"), max_length=80)
    turns = forms.IntegerField(
        label=_("Turns that it lasts"), min_value=1, max_value=999, required=False, help_text=_("Blank is for good.")
    )

    def prepare(self) -> None:
        if towns := self.state.own_towns:
            listed = [("", _("Every settlement")), *((town.key, town.name) for town in towns)]
            about = _("Only for Defense and a settlement’s own modifiers.")
            self.fields["town"] = forms.ChoiceField(label=_("Where"), choices=listed, required=False, help_text=about)
        for stat in LASTING_STATS:
            self.fields[stat] = amount_field(translate(STATS[stat]))

    @property
    def amounts(self) -> list[forms.BoundField]:
        return [self[stat] for stat in LASTING_STATS]

    def apply(self, record: Kingdom, play: Play) -> None:
        cleaned = self.cleaned_data
        if not (gives := {stat: cleaned[stat] for stat in LASTING_STATS if cleaned[stat]}):
            raise Refusal(phrase("Say by how much the stat changes."), LASTING_STATS[0])
        play.add_effect(state.Effect(f"named:{cleaned['name']}", gives, cleaned.get("town", ""), cleaned["turns"] or 0))


class RemoveModifier(Edit):
    title = _("Remove")

    def apply(self, record: Kingdom, play: Play) -> None:
        effects = list(play.kingdom.effects)
        removed = effects.pop(self.number("n", len(effects)))
        play.kingdom.effects = tuple(effects)
        if removed.source == typed.TYPED and not removed.town:
            record.matches_typed = False


class AddEvent(Edit):
    title = _("Add an event under way")
    about = _("It is played at the next Event phase, as one that goes on.")

    def prepare(self) -> None:
        entries = self.state.catalogue.events.values()
        # Squatters need a lot, which only their coming gives them.
        lasting = (each for each in entries if any(one.goes_on for one in each.outcomes) and each.slug != "squatters")
        listed = sorted(((each.slug, translate(each.name)) for each in lasting), key=lambda each: natural(each[1]))
        self.fields["event"] = forms.ChoiceField(label=_("Event"), choices=listed)
        places = [("", _("The whole kingdom")), *((town.key, town.name) for town in self.state.own_towns)]
        self.fields["town"] = forms.ChoiceField(label=_("Where"), choices=places, required=False)

    def apply(self, record: Kingdom, play: Play) -> None:
        kingdom = play.kingdom
        entry = kingdom.catalogue.event(self.cleaned_data["event"])
        town = kingdom.town(self.cleaned_data["town"]) if self.cleaned_data["town"] else None
        needs_a_place = entry.slug in ON_A_HEX or entry.rolls.keys() <= {"C", "D"}
        if needs_a_place and not (town and town.hex in land.claimed(kingdom)):
            raise Refusal(phrase("This event needs a settlement to fall on."), "town")
        hexes = (town.hex,) if town and town.hex else ()
        kingdom.ongoing += (state.Ongoing(entry.slug, town.key if town else "", hexes, "continuing"),)


class EndEvent(Edit):
    title = _("End it")

    def apply(self, record: Kingdom, play: Play) -> None:
        kingdom = play.kingdom
        ongoing = list(kingdom.ongoing)
        event = ongoing.pop(self.number("n", len(ongoing)))
        if any(town.key == event.town for town in kingdom.own_towns):
            evict(kingdom, event)
        kingdom.ongoing = tuple(ongoing)


class Revert(Edit):
    title = _("Go back to typed stats")
    about = _("It keeps its present scores, its settlements and its people. Its land and its modifiers are dropped.")

    def perform(self, version: int) -> None:
        founding.revert(seat=self.kingdom.seat, kingdom=self.kingdom.key, version=version)

    def back(self) -> str:
        return self.kingdom.faction.get_absolute_url()
