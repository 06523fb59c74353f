"""The GM's own changes to a kingdom, which follow no rule and cost nothing. Each is a form on a small page."""

from http import HTTPStatus
from typing import Any, ClassVar

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.history import chronicle
from campaigns.web.forms import refuse
from campaigns.web.pages import local_address, page, posted_version, refusals_as_messages
from kingdoms import storage
from kingdoms.access import KingdomView
from kingdoms.models import Kingdom
from rulesets.core.text import Refusal
from rulesets.kingdom_building.play import Play


class Edit(forms.Form):
    """A subclass adds fields in `prepare`, and changes the kingdom in `apply`. `asked` names what it is about."""

    title: Any = ""
    about: Any = ""
    template: ClassVar[str] = "forms/action.html"
    returns_to: ClassVar[str] = "sheet"

    def __init__(self, data: Any, kingdom: KingdomView, asked: Any) -> None:
        super().__init__(data)
        self.kingdom = kingdom
        self.state = kingdom.state
        self.asked = asked
        self.subject_name = kingdom.faction.name
        self.prepare()

    def prepare(self) -> None:
        """Add the fields that depend on the kingdom, or refuse."""

    def apply(self, record: Kingdom, play: Play) -> None:
        raise NotImplementedError

    def perform(self, version: int) -> None:
        with storage.editing(self.kingdom.seat, self.kingdom.key, version) as (record, play):
            self.apply(record, play)

    def back(self) -> str:
        return self.kingdom.record.url(self.returns_to)

    def number(self, name: str, below: int) -> int:
        """Return the index that the address gives under this name, or raise Stale if there is no such thing."""
        given = self.asked.get(name, "")
        if given not in map(str, range(below)):
            raise chronicle.Stale
        return int(given)


def amount_field(label: Any, initial: int | None = None, least: int = -9999, most: int = 9999) -> forms.IntegerField:
    return forms.IntegerField(label=label, initial=initial, min_value=least, max_value=most, required=False)


def serve(request: HttpRequest, kingdom: KingdomView, edit: type[Edit]) -> HttpResponse:
    """Show an edit's form, or make the edit. An edit with no fields is made by a button on another page."""
    then = local_address(request.GET.get("then", ""))
    posted = request.method == "POST"
    with refusals_as_messages(request):
        form = edit(request.POST if posted else None, kingdom, request.GET)
        status = HTTPStatus.UNPROCESSABLE_ENTITY if posted else HTTPStatus.OK
        if form.is_valid():
            try:
                form.perform(posted_version(request))
                return redirect(then or form.back())
            except Refusal as refusal:
                if not form.fields:
                    raise
                if isinstance(refusal, chronicle.Stale):
                    status = HTTPStatus.CONFLICT
                    words = _(
                        "This was changed elsewhere meanwhile. What you typed is below: saving it replaces that change."
                    )
                    form.add_error(None, words)
                else:
                    refuse(form, refusal)
        return page(request, form.template, {"form": form, "version": kingdom.record.version, "back": then}, status)
    return redirect(then or kingdom.record)
