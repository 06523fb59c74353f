"""The inputs for house rules, which a campaign's settings and a battle's both have."""

from typing import Any

import msgspec
from django import forms

from campaigns.i18n import choices, translate_lazily
from rulesets.kingdom.options import OPTIONS, Options


def option_fields(options: Options, *, in_battle: bool = False) -> dict[str, forms.Field]:
    return {
        name: forms.ChoiceField(
            label=translate_lazily(option.label),
            choices=choices({str(value): words for value, words in option.choices.items()}),
            initial=str(getattr(options, name)),
        )
        for name, option in OPTIONS.items()
        if option.in_battle or not in_battle
    }


def chosen_options(options: Options, cleaned: dict[str, Any]) -> Options:
    """Return the options, changed as the fields made by `option_fields` say."""
    chosen = {
        name: value for name, option in OPTIONS.items() for value in option.choices if str(value) == cleaned.get(name)
    }
    return msgspec.structs.replace(options, **chosen)
