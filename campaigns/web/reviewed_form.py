"""An admin's form that shows what an edit would change in the campaigns, before it saves."""

import hashlib
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _

from campaigns.web.forms import RecordForm, refusals_on


class Affected(NamedTuple):
    campaign: str
    name: str
    differences: list[str]
    is_in_battle: bool = False


class ReviewedForm(RecordForm[Any]):
    """A form that first lists what an edit would change, and saves only when sent again unchanged."""

    reviewed = forms.CharField(widget=forms.HiddenInput, required=False)
    review: list[Affected] = []

    @property
    def is_edited(self) -> bool:
        return bool(set(self.changed_data) - {"reviewed", "seen_version", "new_key"})

    def affected(self) -> list[Affected]:
        """List the armies or the kingdoms that saving the instance would change."""
        raise NotImplementedError

    def _post_clean(self) -> None:
        super()._post_clean()
        if self.errors or not self.is_edited:
            return
        with refusals_on(self):
            found = self.affected()
            typed = {name: str(value) for name, value in self.cleaned_data.items() if name != "reviewed"}
            digest = hashlib.sha256(repr((typed, found)).encode()).hexdigest()
            if found and self.cleaned_data["reviewed"] != digest:
                self.review = found
                self.data = self.data.copy()  # type: ignore[attr-defined]
                self.data["reviewed"] = digest  # type: ignore[index]
                self.add_error(None, _("Not saved yet: read what this edit changes, below. Save again to confirm."))
