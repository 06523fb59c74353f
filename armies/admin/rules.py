"""What the admin pages of unit types and catalogue entries share: the review before saving, and the history."""

import hashlib
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import ngettext

from armies.rulebook import rule_edits
from campaigns.access import signed_in
from campaigns.admin import FormAdmin
from campaigns.i18n import translate
from campaigns.web.forms import RecordForm, refusals_on
from rulesets.kingdom.glossary import SHEET_LABELS


class ReviewedForm(RecordForm[Any]):
    """A form that first lists the armies that an edit would change, and saves only when sent again unchanged."""

    reviewed = forms.CharField(widget=forms.HiddenInput, required=False)
    impacts: list[rule_edits.Impact] = []

    def _post_clean(self) -> None:
        super()._post_clean()
        if self.errors or not set(self.changed_data) - {"reviewed", "seen_version", "new_key"}:
            return
        with refusals_on(self):
            found = rule_edits.impacts(self.instance)
            typed = {name: str(value) for name, value in self.cleaned_data.items() if name != "reviewed"}
            digest = hashlib.sha256(
                repr((typed, [(each.army.pk, each.differences) for each in found])).encode()
            ).hexdigest()
            if found and self.cleaned_data["reviewed"] != digest:
                self.impacts = found
                self.data = self.data.copy()  # type: ignore[attr-defined]
                self.data["reviewed"] = digest  # type: ignore[index]
                notice = ngettext(
                    "Not saved yet: this edit touches %(count)s army, listed below. Save again to confirm.",
                    "Not saved yet: this edit touches %(count)s armies, listed below. Save again to confirm.",
                    len(found),
                )
                self.add_error(None, notice % {"count": len(found)})

    @property
    def review(self) -> list[tuple[Any, list[str]]]:
        """List each army that the edit would change, with a line for each figure that differs."""
        return [
            (
                impact.army,
                [
                    f"{translate(SHEET_LABELS[figure])} {before} → {after}"
                    for figure, before, after in impact.differences
                ],
            )
            for impact in self.impacts
        ]


class RuleAdmin(FormAdmin):
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).filter(campaign=None)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if not change or set(form.changed_data) - {"reviewed", "seen_version"}:
            rule_edits.save_for_site(user=signed_in(request), rule=obj, version=form.version)
