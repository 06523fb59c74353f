from typing import Any

from django.utils.translation import gettext as _

from armies.models import Army
from campaigns.web.actions import Action
from rulesets.kingdom.campaign.day import deserts


class ArmyAction(Action[Army]):
    @classmethod
    def is_offered(cls, subject: Army) -> bool:
        return subject.is_standing

    def warn_of_desertion(self) -> None:
        """Add a warning to the form if losing 1 Morale, the cost of this action, would disband the army."""
        if deserts(self.subject.present_morale - 1):
            warning = _("Its Morale is so low that this would disband it.")
            self.about = f"{self.about} {warning}"

    def choose(self, name: str, choices: Any) -> None:
        self.fields[name].choices = choices  # type: ignore[attr-defined]
