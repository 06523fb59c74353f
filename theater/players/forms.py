"""The GM's forms about players: what each plays, what they see, and how rounds go on."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from armies.barracks.registry import FIGHTER_KINDS, kinds_in
from armies.models import Army, Fighter
from campaigns import fog
from campaigns.access import Seat
from campaigns.i18n import choices, translate
from campaigns.models import Campaign, Faction, Membership, Record
from campaigns.web.forms import Checkboxes, RecordForm
from campaigns.web.listing import NamedRecord, Shortlist, names_of
from commanders.models import Commander


def _checkboxes(label: Any, help_text: Any = "") -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(label=label, help_text=help_text, required=False, widget=Checkboxes)


def playable(campaign: Campaign) -> dict[str, list[NamedRecord]]:
    """List what a member can be given to play, by kind."""
    models: dict[str, type[Record]] = {"commanders": Commander}
    models |= {name: kind.model for name, kind in FIGHTER_KINDS.items()}
    return {
        "armies": names_of(Army.current(campaign).order_by("faction_id", "name__natural")),
        **{kind: names_of(model.current(campaign)) for kind, model in models.items()},
        "sides": [NamedRecord(each.key, each.name) for each in Faction.current(campaign)],
    }


class MemberForm(forms.Form):
    """A member's name, role and charges. `asked` is a search among the charges, with the ticks so far."""

    name = forms.CharField(label=_("Name"), max_length=40)
    role = forms.ChoiceField(
        label=_("Role"), choices=Membership.Role, help_text=_("A second game master sees and does all that you do.")
    )
    armies = _checkboxes(_("Armies"), _("Several players can share one."))
    commanders = _checkboxes(_("Commanders"), _("A commander’s player also plays the army that they lead."))
    sides = _checkboxes(_("Also on the side of"), _("A player is on the side of their armies without this."))

    def __init__(self, data: QueryDict | None, member: Membership, asked: QueryDict) -> None:
        offered = playable(member.campaign)
        self.kinds = list(offered)
        super().__init__(
            data, initial={"name": str(member), "role": member.role} | dict.fromkeys(offered, member.charges)
        )
        for name, fighters in FIGHTER_KINDS.items():
            self.fields[name] = _checkboxes(translate(fighters.title), translate(fighters.about_players))
        asked = data or asked
        self.shortlist = Shortlist(asked.get("q", ""))
        for kind, names in offered.items():
            ticked = {*member.charges, *asked.getlist(kind)}
            listed = [each[:2] for each in names] if kind == "sides" else self.shortlist.of(names, ticked.__contains__)
            self.fields[kind].choices = listed  # type: ignore[attr-defined]
            is_off = kind in FIGHTER_KINDS and kind not in kinds_in(member.campaign)
            if (kind != "sides" and not names) or (is_off and ticked.isdisjoint(each.key for each in names)):
                del self.fields[kind]

    @property
    def ticks(self) -> list[forms.BoundField]:
        return [self[kind] for kind in self.kinds if kind in self.fields]

    @property
    def charges(self) -> list[str]:
        return [key for kind in self.kinds for key in self.cleaned_data.get(kind, ())]


class PlaySettingsForm(RecordForm[Campaign]):
    class Meta:
        model = Campaign
        fields = ["players_type_dice", "resolves_when_ready", "hours_to_answer"]
        help_texts = {
            "players_type_dice": _("Otherwise a player presses a button, and the app rolls."),
            "resolves_when_ready": _("Your own armies then fight under the orders on their cards."),
            "hours_to_answer": _(
                "Then the round is played as the orders stand, and the app rolls. Leave it blank for no deadline."
            ),
        }


class DisclosureForm(forms.Form):
    def __init__(self, data: Any, seat: Seat, subject: Army | Fighter | Faction) -> None:
        self.subject = subject
        self.side = subject if isinstance(subject, Faction) else subject.faction
        is_force = not isinstance(subject, Faction)
        shown = seat.fog.of_force(subject.key) if is_force else seat.fog.of_side(subject.key)
        super().__init__(data, auto_id=f"fog-{subject.key}-%s")
        levels = choices(fog.FORCE_LEVELS if is_force else fog.SIDE_LEVELS)
        self.fields["to_allies"] = forms.ChoiceField(
            label=_("Players on its side see"), choices=levels, initial=shown.to_allies
        )
        self.fields["to_others"] = forms.ChoiceField(
            label=_("Other players see"), choices=levels, initial=shown.to_others
        )
        if figures := _revealable(subject):
            self.fields["figures"] = field = _checkboxes(_("A glimpse also shows"))
            field.choices = choices({name: fog.FIGURES[name] for name in figures})
            field.initial = shown.figures


def _revealable(subject: Army | Fighter | Faction) -> Iterable[str]:
    if isinstance(subject, Fighter):
        return FIGHTER_KINDS[subject.kind].revealable
    return fog.FIGURES if isinstance(subject, Army) else ()
