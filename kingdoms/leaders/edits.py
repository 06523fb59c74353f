"""The GM's forms for the whole council, and for one leader."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.access import as_key
from campaigns.history import chronicle
from campaigns.i18n import choices, translate
from campaigns.names import DIRECTION_CONTROLS, natural
from commanders.models import Commander
from kingdoms.editing import Edit, amount_field
from kingdoms.leaders import services
from rulesets.core.text import Text
from rulesets.kingdom.army.validation import CHARISMA
from rulesets.kingdom_building import leaders, state
from rulesets.kingdom_building.glossary import ABILITY_NAMES, STATS
from rulesets.kingdom_building.tables import ROLES, SCORES

LEAST, MOST = max(-5, CHARISMA[0]), min(30, CHARISMA[1])
PARTS = ("name", "modifier", "feat", "player")


class CouncilRow(NamedTuple):
    role: Text
    abilities: Text
    fields: list[forms.BoundField]


def _player_field(edit: Edit, leader: str) -> forms.Field:
    players = edit.kingdom.seat.fog.players
    return forms.ChoiceField(
        label=_("Player"),
        choices=[("", "—"), *((each.key, str(each)) for each in players)],
        initial=next((each.key for each in players if leader in each.charges), ""),
        required=False,
    )


class Council(Edit):
    title = _("Leaders")
    about = _(
        "For each role, type a commander’s name or a new one, and the better of the ability modifiers that it uses. "
        "Changes made here cause no Unrest."
    )
    template = "kingdoms/council_form.html"
    returns_to = "leaders"

    def prepare(self) -> None:
        self.names = [each.name for each in self.kingdom.record.for_orders().leaders]
        self.slots: dict[str, str] = {}
        for role, rules in ROLES.items():
            holders: list[state.Leader | None] = [*leaders.holders(self.state, role)]
            for number, leader in enumerate([*holders, None][: rules.seats]):
                self._add_row(f"{role}-{number}", role, leader)

    def _add_row(self, slot: str, role: str, leader: state.Leader | None) -> None:
        self.slots[slot] = role
        best = max(leader.abilities.get(each, 0) for each in ROLES[role].abilities) if leader else None
        fields = (
            forms.CharField(label=_("Name"), max_length=80, required=False, initial=leader and leader.name),
            amount_field(_("Modifier"), best, LEAST, MOST),
            forms.BooleanField(
                label=_("Leadership feat"), required=False, initial=bool(leader and leader.leadership_feat)
            ),
            _player_field(self, leader.key if leader else ""),
        )
        fields[0].widget.attrs |= {"list": "people", "autocomplete": "off", "placeholder": _("Vacant")}
        fields[1].widget.attrs["placeholder"] = "+0"
        for part, field in zip(PARTS, fields, strict=True):
            field.widget.attrs["aria-label"] = f"{translate(self.kingdom.glossary(f'role:{role}').name)}: {field.label}"
            if part != "player" or self.kingdom.seat.fog.players:
                self.fields[f"{slot}-{part}"] = field

    @property
    def rows(self) -> Iterator[CouncilRow]:
        for slot, role in self.slots.items():
            yield CouncilRow(
                self.kingdom.glossary(f"role:{role}").name,
                tuple(ABILITY_NAMES[each] for each in ROLES[role].abilities),
                [self[name] for part in PARTS if (name := f"{slot}-{part}") in self.fields],
            )

    def clean(self) -> None:
        seen = set()
        for slot in self.slots:
            name = self.cleaned_data[f"{slot}-name"] = DIRECTION_CONTROLS.sub(
                "", self.cleaned_data.get(f"{slot}-name", "")
            )
            if name and natural(name) in seen:
                self.add_error(f"{slot}-name", _("One person holds one role."))
            if not name and self.cleaned_data.get(f"{slot}-player") and f"{slot}-player" in self.changed_data:
                self.add_error(f"{slot}-name", _("Type the name of this player’s character."))
            seen.add(natural(name))

    def _seating(self, slot: str) -> services.Seating:
        """Read a row. What was left as it was drawn is not applied to someone who is known, who has their own."""
        name = self.cleaned_data[f"{slot}-name"]
        is_known = natural(name) in map(natural, self.names)

        def given(part: str) -> Any:
            field = f"{slot}-{part}"
            return None if is_known and field not in self.changed_data else self.cleaned_data.get(field)

        return services.Seating(
            self.slots[slot], name, given("modifier"), given("feat"), given("player"), f"{slot}-name"
        )

    def perform(self, version: int) -> None:
        seatings = [self._seating(slot) for slot in self.slots if self.cleaned_data[f"{slot}-name"]]
        services.seat_council(seat=self.kingdom.seat, kingdom=self.kingdom.key, version=version, seatings=seatings)


class Person(Edit):
    title = _("Leader")
    template = "kingdoms/leader_form.html"
    returns_to = "leaders"
    OWN_FIELDS = ("level", "leadership_feat", "player_character", "absent")

    def _commander(self) -> Commander:
        people = self.kingdom.faction.commander_set.filter(retired=False, key=as_key(self.asked.get("who", "")))
        if not (found := people.first()):
            raise chronicle.Stale
        return found

    def prepare(self) -> None:
        self.commander = commander = self._commander()
        self.subject_name = commander.name
        leader = commander.as_leader(self.kingdom.seat.campaign)
        for ability, name in ABILITY_NAMES.items():
            self.fields[ability] = amount_field(translate(name), leader.abilities.get(ability, 0), LEAST, MOST)
        self.fields.update(forms.fields_for_model(Commander, self.OWN_FIELDS))
        self.initial = {name: getattr(commander, name) for name in self.OWN_FIELDS}
        if self.kingdom.seat.fog.players:
            self.fields["player"] = _player_field(self, commander.key)
        if commander.role and not ROLES[commander.role].score:
            order = tuple(dict.fromkeys((*leader.scores, *SCORES)))
            scores = choices({score: STATS[score] for score in SCORES})
            self.fields["first"] = forms.ChoiceField(label=_("Adds to"), choices=scores, initial=order[0])
            if commander.role == "ruler":
                self.fields["second"] = forms.ChoiceField(label=_("And from Size 26"), choices=scores, initial=order[1])

    @property
    def modifiers(self) -> list[forms.BoundField]:
        return [self[ability] for ability in ABILITY_NAMES]

    @property
    def others(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in ABILITY_NAMES]

    def perform(self, version: int) -> None:
        cleaned = self.cleaned_data
        seat = self.kingdom.seat
        with services.changing(seat, self.kingdom.key, version) as (recorder, _faction):
            commander = self._commander()
            for ability in ABILITY_NAMES:
                services.set_modifier(commander, ability, cleaned[ability] or 0)
            for name in self.OWN_FIELDS:
                setattr(commander, name, cleaned[name])
            if {"first", "second"} & set(self.changed_data):
                commander.scores = [cleaned[name] for name in ("first", "second") if name in cleaned]
            if "player" in self.changed_data:
                services.give_to_player(seat, commander, cleaned["player"])
            recorder.save(commander)
