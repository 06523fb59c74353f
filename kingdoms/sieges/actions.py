"""What the GM can do to an army's post, from its sheet."""

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from armies.actions import ArmyAction
from armies.models import Army
from kingdoms.sieges import garrisons
from kingdoms.sieges.front import Front, is_hostile
from rulesets.core.text import Refusal, phrase


class Garrison(ArmyAction):
    title = pgettext_lazy("action", "Garrison")
    about = _("It fights behind the settlement’s walls, until it marches away.")

    @classmethod
    def is_offered(cls, subject: Army) -> bool:
        return subject.is_standing and subject.campaign.war_rules.has_towns_at_stake

    def prepare(self) -> None:
        army = self.subject
        front = Front.of(self.seat.campaign)
        friendly = [each for each in front.settlements.values() if not is_hostile(army, each)]
        if not friendly:
            raise Refusal(phrase("Neither {side} nor an ally has a settlement to hold.", side=army.faction.name))
        reasons = {each: garrisons.objection(front, army, each) for each in friendly}
        if all(reasons.values()):
            raise Refusal(reasons[min(friendly, key=lambda each: front.is_elsewhere(army, each))])
        listed = [(each.key, each.name) for each, reason in reasons.items() if not reason]
        self.fields["settlement"] = forms.ChoiceField(label=_("Settlement"), choices=listed)

    def perform(self, version: int) -> None:
        garrisons.garrison(seat=self.seat, army=self.subject, version=version, **self.cleaned_data)


class LeavePost(ArmyAction):
    title = _("Leave its post")
    about = _("It leaves its garrison or its siege. A siege ends if the other besiegers are too few.")

    @classmethod
    def is_offered(cls, subject: Army) -> bool:
        return subject.is_standing and bool(subject.garrison_id or subject.siege_id)

    def perform(self, version: int) -> None:
        garrisons.leave_post(seat=self.seat, army=self.subject, version=version)
