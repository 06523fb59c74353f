"""What the forms of all apps share."""

import base64
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, TypeVar

from django import forms
from django.forms.renderers import TemplatesSetting
from django.utils.html import format_html

from campaigns.history import records
from campaigns.i18n import translate
from campaigns.models import Campaign, Faction, Versioned
from campaigns.names import DIRECTION_CONTROLS
from rulesets.core import limits
from rulesets.core.text import Refusal, phrase

Edited = TypeVar("Edited", bound=Versioned)


class Renderer(TemplatesSetting):
    field_template_name = "forms/field.html"


class ExplainedRadios(forms.RadioSelect):
    """Radio buttons that each have a line of explanation."""

    @staticmethod
    def label(name: object, about: object) -> str:
        return format_html("<span>{}<small>{}</small></span>", name, about)


class Checkboxes(forms.CheckboxSelectMultiple):
    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        """Base the checkbox's id on its value, not its rank, so that a tick survives a search redrawing the list."""
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["id"] = f"{option['attrs'].get('id', name).rpartition('_')[0]}-{value}"
        return option


class UploadField(forms.FileField):
    def __init__(self, most: int = limits.FILE_BYTES, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.most = most

    def validate(self, value: Any) -> None:
        super().validate(value)
        try:
            limits.require_size(value.size if value else 0, self.most)
        except Refusal as refusal:
            raise forms.ValidationError(translate(refusal.reason)) from None


def packed(content: bytes) -> str:
    """Encode an upload for a preview's hidden field, so that nothing is stored before the GM has agreed."""
    return base64.b64encode(zlib.compress(content)).decode()


def unpacked(field: str) -> bytes:
    """Decode an upload that `packed` encoded, or raise a Refusal if it is damaged."""
    try:
        return zlib.decompressobj().decompress(base64.b64decode(field), limits.FILE_BYTES + 1)
    except (ValueError, zlib.error):
        raise Refusal(phrase("The form was damaged on its way. Start again.")) from None


def refuse(form: forms.BaseForm, refusal: Refusal) -> None:
    """Put the reason beside the field at fault, if the form shows that field."""
    shown = refusal.field in form.fields and not form.fields[refusal.field].disabled
    form.add_error(refusal.field if shown else None, translate(refusal.reason))


@contextmanager
def refusals_on(form: forms.BaseForm) -> Iterator[None]:
    """Catch a Refusal, and show it as an error on the form."""
    try:
        yield
    except Refusal as refusal:
        refuse(form, refusal)


class RecordForm(forms.ModelForm[Edited]):
    """A form for a record, in the app and in the admin alike. Its instance must already have its campaign."""

    seen_version = forms.IntegerField(widget=forms.HiddenInput, required=False)
    # A form that is sent twice names the same record, and so creates only one.
    new_key = forms.RegexField(r"^[a-z0-9]{10}\Z", widget=forms.HiddenInput, required=False)
    guarded: ClassVar[bool] = False
    """Whether to check for a stale or locked record too. The admin cannot show a refusal that comes while saving."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["seen_version"] = self.instance.version
        if not self.instance.pk:
            self.initial["new_key"] = self.instance.key
        if isinstance(faction := self.fields.get("faction"), forms.ModelChoiceField):
            faction.queryset = Faction.current(self.campaign)
            faction.empty_label = None

    @property
    def campaign(self) -> Campaign:
        return self.instance if isinstance(self.instance, Campaign) else self.instance.campaign  # type: ignore[attr-defined]

    def clean_name(self) -> str:
        return str(self.fields["name"].clean(DIRECTION_CONTROLS.sub("", self.cleaned_data["name"])))

    def extras(self) -> dict[str, Any]:
        """Return the keyword arguments that the save function takes beside the record."""
        return {}

    def history_label(self, field: forms.BoundField) -> str:
        return str(field.label)

    def complete(self) -> None:
        """Fill in what the instance gets from fields that are not its own. May raise a Refusal."""

    def _post_clean(self) -> None:
        super()._post_clean()  # type: ignore[misc]
        if not self.instance.pk and self.cleaned_data.get("new_key"):
            self.instance.key = self.cleaned_data["new_key"]
        if not self.errors:
            with refusals_on(self):
                if self.guarded:
                    records.require_current_and_editable(self.instance, self.version)
                self.complete()
                self.instance.validate(self.instance.as_stored())

    @property
    def version(self) -> int:
        return self.cleaned_data.get("seen_version") or 0
