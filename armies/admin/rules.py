"""What the admin pages of unit types and catalogue entries share: the review before saving, and the history."""

from typing import Any

from django.http import HttpRequest

from armies.rulebook import rule_edits
from campaigns.access import signed_in
from campaigns.admin import FormAdmin
from campaigns.i18n import translate
from campaigns.web.reviewed_form import Affected, ReviewedForm
from rulesets.kingdom.glossary import SHEET_LABELS


class RuleForm(ReviewedForm):
    def affected(self) -> list[Affected]:
        return [
            Affected(
                impact.army.campaign.name,
                impact.army.name,
                [
                    f"{translate(SHEET_LABELS[figure])} {before} → {after}"
                    for figure, before, after in impact.differences
                ],
                impact.army.engaged,
            )
            for impact in rule_edits.impacts(self.instance)
        ]


class RuleAdmin(FormAdmin):
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).filter(campaign=None)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if not change or form.is_edited:
            rule_edits.save_for_site(user=signed_in(request), rule=obj, version=form.version)
