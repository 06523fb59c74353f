from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.web.actions import Action, Actions
from commanders import absences
from commanders.models import Commander


class Ransom(Action[Commander]):
    title = _("Pay the ransom")
    about = _("It goes to the captor’s treasury. By the rules, it is the lost army’s Consumption.")

    ransom = forms.IntegerField(label=_("Ransom (BP)"), min_value=0, max_value=10**6)

    @classmethod
    def is_offered(cls, subject: Commander) -> bool:
        return subject.status == Commander.Status.CAPTURED

    def prepare(self) -> None:
        self.initial = {"ransom": self.subject.ransom}

    def perform(self, version: int) -> None:
        absences.release(seat=self.seat, commander=self.subject, version=version, ransom=self.cleaned_data["ransom"])


class Rescue(Action[Commander]):
    title = _("Record a rescue")

    reason = forms.CharField(label=_("How it happened"), max_length=200, required=False)

    @classmethod
    def is_offered(cls, subject: Commander) -> bool:
        return Ransom.is_offered(subject)

    def perform(self, version: int) -> None:
        absences.release(seat=self.seat, commander=self.subject, version=version, ransom=None, **self.cleaned_data)


class Leave(Action[Commander]):
    title = _("Record an absence")
    about = _("An absent commander gives no bonus and no boon. An army led for under 3 days of a week loses 1 Morale.")

    days = forms.IntegerField(
        label=_("Days away"), min_value=1, max_value=9999, required=False, help_text=_("Blank is until further notice.")
    )
    reason = forms.CharField(label=_("Reason"), max_length=200, required=False)

    @classmethod
    def is_offered(cls, subject: Commander) -> bool:
        return subject.status == Commander.Status.FREE and not subject.is_away

    def perform(self, version: int) -> None:
        absences.leave(seat=self.seat, commander=self.subject, version=version, **self.cleaned_data)


class ComeBack(Action[Commander]):
    title = _("Record the return")

    @classmethod
    def is_offered(cls, subject: Commander) -> bool:
        return subject.is_away

    def perform(self, version: int) -> None:
        absences.come_back(seat=self.seat, commander=self.subject, version=version)


ACTIONS: Actions = {"ransom": Ransom, "rescue": Rescue, "leave": Leave, "return": ComeBack}
