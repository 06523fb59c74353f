"""Joining a campaign, or returning to it, by a link. A GET changes nothing, since chat apps preview links."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django import forms
from django.contrib.auth import login, password_validation
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from campaigns.access import LINKS, memberships
from campaigns.accounts import members, throttle
from campaigns.accounts.views import too_many
from campaigns.models import Link, Membership, User
from campaigns.web.forms import refusals_on
from campaigns.web.pages import page
from rulesets.core.text import phrase

LinkView = Callable[[HttpRequest, Link], HttpResponse]


class JoinForm(forms.Form):
    name = forms.CharField(label=_("Your name"), max_length=40, widget=forms.TextInput({"autofocus": True}))
    password = forms.CharField(
        label=_("Password (optional)"),
        help_text=_("Without one, you come back by your personal link."),
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def __init__(self, data: Any, user: User | None) -> None:
        super().__init__(data, initial={"name": user.username if user else ""})
        if user:
            del self.fields["password"]

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if password:
            password_validation.validate_password(password)
        return password


def _by_link(kind: str) -> Callable[[LinkView], Callable[..., HttpResponse]]:
    """Make a decorator that hands a view the link of this kind that the URL's token names, and throttles guesses."""

    def decorate(view: LinkView) -> Callable[..., HttpResponse]:
        @login_not_required
        def checked(request: HttpRequest, token: str) -> HttpResponse:
            try:
                tries = throttle.open_link(request)
            except throttle.TooMany as refusal:
                return too_many(request, refusal)
            links = Link.objects.filter(kind=kind, token=token, campaign__retired=False)
            link = links.exclude(member__user__guest=False).exclude(member__user__is_active=False).first()
            if not link:
                reason = phrase("This link no longer works. Ask the GM for the present one.")
                return page(request, "account/refused.html", {"reason": reason}, HTTPStatus.NOT_FOUND)
            tries.delete()
            return view(request, link)

        return checked

    return decorate


def _enter(request: HttpRequest, member: Membership) -> HttpResponse:
    """Sign in as the member, note their link in the session, and redirect to their campaign."""
    if request.user != member.user:
        login(request, member.user)
        request.session[LINKS] = []
    if LINKS in request.session:
        request.session[LINKS] = [*request.session[LINKS], member.link.token]
    return redirect(member.campaign)


def _user(request: HttpRequest) -> User | None:
    """Return the signed-in user, or None.

    A guest whose links have all been replaced counts as nobody: they may be whoever found a lost phone.
    """
    if not isinstance(request.user, User) or (LINKS in request.session and not memberships(request)):
        return None
    return request.user


@_by_link(Link.Kind.INVITATION)
def join(request: HttpRequest, link: Link) -> HttpResponse:
    user = _user(request)
    if user and memberships(request).filter(campaign=link.campaign):
        return redirect(link.campaign)
    if user and user.membership_set.filter(campaign=link.campaign):
        user = None  # Their seat is opened by its own link, never by the invitation.
    form = JoinForm(request.POST or None, user)
    if form.is_valid():
        try:
            tries = throttle.join(link)
        except throttle.TooMany as refusal:
            return too_many(request, refusal)
        with refusals_on(form):
            member = members.join(invitation=link, user=user, language=get_language()[:2], **form.cleaned_data)
            return _enter(request, member)
        tries.delete()
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return page(request, "account/join.html", {"form": form, "link": link}, status)


@_by_link(Link.Kind.PERSONAL)
def come_back(request: HttpRequest, link: Link) -> HttpResponse:
    assert link.member
    if request.user == link.member.user and link.member in memberships(request):
        return redirect(link.campaign)
    if request.method == "POST":
        return _enter(request, link.member)
    return page(request, "account/return.html", {"link": link})
