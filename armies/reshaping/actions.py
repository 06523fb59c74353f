from django import forms
from django.utils.translation import gettext_lazy as _

from armies.actions import ArmyAction
from armies.models import Army
from armies.reshaping import services as reshaping
from rulesets.kingdom.campaign.reshaping import can_reform


class Combine(ArmyAction):
    title = _("Combine")
    about = _(
        "The two become one, a size larger, with their average hp and Morale. It keeps the tactics and resources "
        "that both had; the other resources go to the stockpile."
    )

    other = forms.ChoiceField(label=_("With"))
    leader = forms.ChoiceField(
        label=_("Commander"), choices=[("ours", _("This army’s")), ("theirs", _("The other army’s"))]
    )

    @classmethod
    def is_offered(cls, subject: Army) -> bool:
        return subject.is_standing and any(reshaping.partners(subject))

    def prepare(self) -> None:
        self.partners = {army.key: army for army in reshaping.partners(self.subject)}
        self.choose("other", [(key, army.name) for key, army in self.partners.items()])

    def perform(self, version: int) -> None:
        army = self.subject
        other = self.partners[self.cleaned_data["other"]]
        first, second = (army, other) if self.cleaned_data["leader"] == "ours" else (other, army)
        reshaping.combine(
            seat=self.seat, army=army, version=version, other=other, commander=first.commander or second.commander
        )


class Split(ArmyAction):
    title = _("Split")
    about = _("It becomes two armies, each a size smaller and with 1 Morale less. The second has no commander.")

    name = forms.CharField(label=_("Name of the second"), max_length=80, required=False)

    def prepare(self) -> None:
        self.warn_of_desertion()

    def perform(self, version: int) -> None:
        reshaping.split(seat=self.seat, army=self.subject, version=version, name=self.cleaned_data["name"])


class Reform(ArmyAction):
    title = _("Reform")
    about = _("It becomes a size smaller, at full hp and with 1 Morale less.")

    @classmethod
    def is_offered(cls, subject: Army) -> bool:
        return subject.is_standing and can_reform(subject.hp, subject.hp_max)

    def prepare(self) -> None:
        self.warn_of_desertion()

    def perform(self, version: int) -> None:
        reshaping.reform(seat=self.seat, army=self.subject, version=version)
