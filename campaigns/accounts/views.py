from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.contrib.auth.views import LoginView, PasswordResetConfirmView
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse_lazy
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access import LINKS, memberships, signed_in
from campaigns.accounts import throttle, users
from campaigns.accounts.forms import NewAccountForm, PreferencesForm, SignInForm
from campaigns.models import Link, User
from campaigns.names import natural
from campaigns.web import addresses
from campaigns.web.forms import refusals_on
from campaigns.web.pages import local_address, page
from rulesets.core.text import phrase


@login_not_required
def claim(request: HttpRequest, token: str) -> HttpResponse:
    if not users.is_open(token):
        return (
            redirect("home")
            if request.user.is_authenticated
            else page(request, "account/link_used.html", status=HTTPStatus.GONE)
        )
    form = NewAccountForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            user = form.save(commit=False)
            user.language = translation.get_language()[:2]
            users.create_owner(token=token, user=user)
            login(request, user)
            return redirect("home")
    return page(request, "account/claim.html", {"form": form})


@login_not_required
def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.SIGN_UP_IS_OPEN:
        raise Http404
    form = NewAccountForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            throttle.sign_up(request)
            login(request, form.save())
            return redirect("home")
    return page(request, "account/sign_up.html", {"form": form})


def _say_password_is_set(request: HttpRequest, user: User) -> None:
    messages.success(request, _("Your password is set. Your name for signing in is %(name)s.") % {"name": user})


class ChooseNewPassword(PasswordResetConfirmView):
    """Sets a new password from a link that an admin hands over, since the site sends no e-mail."""

    template_name = "account/new_password.html"
    success_url = reverse_lazy("home")
    post_reset_login = True

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        _say_password_is_set(self.request, form.user)
        return response


class SignIn(LoginView):
    template_name = "account/sign_in.html"
    form_class = SignInForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            can_sign_up=settings.SIGN_UP_IS_OPEN, is_new=not User.objects.exists(), **kwargs
        )

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = self.get_form()
        # Every spelling that opens an account counts as one name.
        name = natural(users.username_from(request.POST.get("username", "")[:200]))
        try:
            tries = throttle.sign_in(request, name)
        except throttle.TooMany as refusal:
            return too_many(request, refusal)
        if not form.is_valid():
            return self.form_invalid(form)
        tries.delete()
        request.session.pop(LINKS, None)
        return self.form_valid(form)


def too_many(request: HttpRequest, refusal: throttle.TooMany) -> HttpResponse:
    response = page(request, "account/refused.html", {"reason": refusal.reason}, HTTPStatus.TOO_MANY_REQUESTS)
    response["Retry-After"] = 60 * refusal.minutes
    return response


def password(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if memberships(request).count() < user.membership_set.count():
        reason = phrase("Your link opens only some of this account’s campaigns. Open each of your links here first.")
        return page(request, "account/refused.html", {"reason": reason}, HTTPStatus.FORBIDDEN)
    # Whoever comes in by their link may have no password, or have forgotten it.
    form_class = SetPasswordForm if LINKS in request.session else PasswordChangeForm
    form = form_class(user, request.POST or None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        _say_password_is_set(request, user)
        return redirect("preferences")
    return page(request, "account/password.html", {"form": form})


def preferences(request: HttpRequest) -> HttpResponse:
    form = PreferencesForm(request.POST or None, instance=signed_in(request))
    if form.is_valid():
        user = form.save()
        with translation.override(user.language or translation.get_language_from_request(request)):
            messages.success(request, _("Your preferences are saved."))
        return redirect("preferences")
    links = Link.objects.filter(member__in=memberships(request), campaign__retired=False, member__user__guest=True)
    context = {"form": form, "links": links.select_related("campaign"), "origin": addresses.origin(request)}
    return page(request, "account/preferences.html", context)


@login_not_required
@require_POST
def set_language(request: HttpRequest) -> HttpResponse:
    response = redirect(local_address(request.POST.get("next", "")) or "home")
    language = request.POST.get("language", "")
    if language in dict(settings.LANGUAGES):
        User.objects.filter(pk=request.user.pk or 0).update(language=language)
        response.set_cookie(
            settings.LANGUAGE_COOKIE_NAME,
            language,
            settings.SESSION_COOKIE_AGE,
            secure=settings.LANGUAGE_COOKIE_SECURE,
            samesite="Lax",
        )
    return response
