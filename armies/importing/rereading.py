"""Reading a roster again with other columns, without losing what the GM has typed in its preview."""

from typing import Any

from django import forms

from armies.importing.army_form import REPLACE
from armies.importing.forms import PreviewForm, values_of
from campaigns.i18n import translate


def _as_text(value: Any) -> str:
    return "" if value is None or value is False else str(value).replace("\r\n", "\n").strip()


def _corrections(form: forms.Form) -> list[forms.BoundField]:
    """Return the fields that were sent with another value than their source gave."""
    return [field for field in form.visible_fields() if _as_text(field.value()) != _as_text(field.initial)]


def _accepts(form: forms.Form, typed: forms.BoundField) -> bool:
    field = form.fields.get(typed.name)
    if isinstance(field, forms.ChoiceField):
        return not typed.value() or field.valid_value(typed.value())
    return field is not None


def carry_corrections(posted: PreviewForm, reread: PreviewForm) -> None:
    """Put what was typed in one preview into another of the same file, and list whatever has no place there."""
    rows = {translate(each.found.place): each for each in reread.armies_found}
    pairs: list[tuple[str, forms.Form, forms.Form | None]] = [("", posted, reread)]
    pairs += [
        (translate(each.found.place), each, rows.get(translate(each.found.place))) for each in posted.armies_found
    ]
    for place, old, new in pairs:
        for typed in _corrections(old):
            if new is not None and _accepts(new, typed):
                new.initial[typed.name] = typed.value()
            else:
                reread.lost_corrections.append(f"{place} {typed.label}: {_as_text(typed.value())[:80]}".strip())
    reread.is_reread = True


def needs_review(posted: PreviewForm, reread: PreviewForm) -> bool:
    """Say whether the new reading has other armies, doubts or replacements than the GM saw when pressing Import."""

    def rows(form: PreviewForm) -> list[tuple[str, bool]]:
        return [(translate(each.found.place), each.is_there) for each in form.armies_found]

    def remarks(form: PreviewForm) -> set[str]:
        return {translate(each.text) for each in form.reading.every_remark}

    return (
        bool(reread.lost_corrections)
        or rows(posted) != rows(reread)
        or not remarks(reread) <= remarks(posted)
        or not reread.new_sides.keys() <= posted.new_sides.keys()
        or any(each["action"].value() == REPLACE for each in reread.armies_found)
    )


def as_posted(form: PreviewForm) -> dict[str, Any]:
    """Return what a browser would send for the whole preview as it is shown."""
    return {name: value for each in (form, *form.armies_found) for name, value in values_of(each).items()}
