"""A ruleset's checks as validators of form fields, so that an override has the limits of the record's own form."""

from collections.abc import Callable
from typing import Any

from django import forms

from campaigns.i18n import translate
from rulesets.core.text import Refusal


def checked_by(check: Callable[..., None], *leading: Any) -> list[Callable[[Any], None]]:
    """Make the validators of a field whose value is the last argument of a check that raises `Refusal`."""

    def validate(value: Any) -> None:
        try:
            check(*leading, value)
        except Refusal as refusal:
            raise forms.ValidationError(translate(refusal.reason)) from None

    return [validate]
