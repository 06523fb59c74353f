"""Actions: things that the GM does to a record, each on a small page of its own."""

from http import HTTPStatus
from typing import Any, ClassVar, Generic, TypeVar

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import Seat
from campaigns.history import chronicle
from campaigns.i18n import translate
from campaigns.models import ChronicleEntry, Versioned
from campaigns.web.forms import refuse
from campaigns.web.pages import local_address, page, posted_version, report
from rulesets.core.text import Refusal

Subject = TypeVar("Subject", bound=Versioned)


class Action(forms.Form, Generic[Subject]):
    """The form of one action. A subclass adds fields in `prepare`, and makes the change in `perform`."""

    title: ClassVar[Any]
    about: Any = ""
    needs_editable_subject: ClassVar[bool] = True

    def __init__(self, data: Any, seat: Seat, subject: Subject) -> None:
        super().__init__(data)
        self.seat = seat
        self.subject = subject
        if self.needs_editable_subject:
            subject.require_editable()
        self.prepare()

    @classmethod
    def is_offered(cls, subject: Subject) -> bool:
        return True

    def prepare(self) -> None:
        """Add the fields that depend on the subject, or refuse."""

    def perform(self, version: int) -> ChronicleEntry | None:
        """Make the change. Return its entry to have it reported, where the next page would not show it."""
        raise NotImplementedError

    @property
    def subject_name(self) -> str:
        return str(self.subject)

    def back(self) -> str:
        """Return the address to go to once the action is done."""
        return str(self.subject.get_absolute_url())  # type: ignore[attr-defined]


Actions = dict[str, type[Action[Any]]]


def offered(actions: Actions, subject: Versioned) -> list[tuple[str, Any]]:
    """List the name and the title of each action that is offered for this record."""
    return [(name, action.title) for name, action in actions.items() if action.is_offered(subject)]


def act(
    request: HttpRequest, seat: Seat, actions: Actions, name: str, model: type[Versioned], key: str, *, home: str = ""
) -> HttpResponse:
    """Show the form of the named action for a record, or perform the action.

    A refusal goes back to the record's page, or to `home` if that is given.
    """
    if name not in actions:
        raise Http404
    posted = request.method == "POST"
    # Hold the lock throughout, so that what the form offers is still true when it is performed.
    with chronicle.locked(seat.campaign):
        subject: Any = seat.get(model, key)
        try:
            if not actions[name].is_offered(subject) or (posted and posted_version(request) != subject.version):
                raise chronicle.Stale
            form = actions[name](request.POST if posted else None, seat, subject)
        except Refusal as refusal:
            messages.error(request, translate(refusal.reason))
            return redirect(local_address(request.GET.get("then", "")) or home or subject)
        context = {"form": form, "version": subject.version, "back": local_address(request.GET.get("then", ""))}
        if form.is_valid():
            try:
                entry = form.perform(subject.version)
                then = str(context["back"] or form.back())
                if entry:
                    report(request, seat, entry, then=then)
                return redirect(then)
            except Refusal as refusal:
                refuse(form, refusal)
    return page(request, "forms/action.html", context, HTTPStatus.UNPROCESSABLE_ENTITY if posted else HTTPStatus.OK)
