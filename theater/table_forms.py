"""The GM's forms about players: what each plays, what they see, and how rounds go on."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armies.models import FIGHTERS, Army, Character, Fighter, Knight
from campaigns import fog
from campaigns.access import Seat
from campaigns.forms import RecordForm
from campaigns.models import Campaign, Faction, Membership
from campaigns.speech import choices
from commanders.models import Commander

CHARGES = ("armies", "commanders", *FIGHTERS, "sides")


def _ticks(label: Any, help_text: Any = "") -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label, help_text=help_text, required=False, widget=forms.CheckboxSelectMultiple
    )


def playable(campaign: Campaign) -> dict[str, dict[str, str]]:
    """For each kind of charge, the names by key."""
    return {
        "armies": dict(Army.current(campaign).order_by("faction_id", "name").values_list("key", "name")),
        "commanders": dict(Commander.current(campaign).values_list("key", "name")),
        **{kind: dict(model.current(campaign).values_list("key", "name")) for kind, model in FIGHTERS.items()},
        "sides": dict(Faction.current(campaign).values_list("key", "name")),
    }


class MemberForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=40)
    role = forms.ChoiceField(
        label=_("Role"), choices=Membership.Role, help_text=_("A second game master sees and does all that you do.")
    )
    armies = _ticks(_("Armies"), _("Several players can share one."))
    commanders = _ticks(_("Commanders"), _("A commander’s player also plays the army that they lead."))
    units = _ticks(_("Units"))
    casters = _ticks(_("Casters"))
    characters = _ticks(_("Characters"))
    knights = _ticks(_("Knights"))
    divisions = _ticks(_("Divisions"))
    generals = _ticks(
        _("Generals"), _("A general’s player plays his division, and a commander-in-chief’s all of them.")
    )
    sides = _ticks(_("Also on the side of"), _("A player is on the side of their armies without this."))

    def __init__(self, data: Any, member: Membership) -> None:
        initial = {"name": str(member), "role": member.role} | dict.fromkeys(CHARGES, member.charges)
        super().__init__(data, initial=initial)
        for kind, names in playable(member.campaign).items():
            self.fields[kind].choices = list(names.items())  # type: ignore[attr-defined]
            if kind != "sides" and not names:
                del self.fields[kind]

    @property
    def charges(self) -> list[str]:
        return [key for kind in CHARGES for key in self.cleaned_data.get(kind, ())]


class CustomsForm(RecordForm[Campaign]):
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
        self.subject, self.side = subject, subject if isinstance(subject, Faction) else subject.faction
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
        if isinstance(subject, Army | Character | Knight):
            self.fields["figures"] = figures = _ticks(_("A glimpse also shows"))
            figures.choices, figures.initial = (
                choices(fog.FIGURES if isinstance(subject, Army) else {"hp": fog.FIGURES["hp"]}),
                shown.figures,
            )
