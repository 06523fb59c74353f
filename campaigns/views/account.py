from http import HTTPStatus

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import accounts
from campaigns.access import signed_in
from campaigns.campaign_forms import OwnerForm, PreferencesForm
from campaigns.forms import refusals_on
from campaigns.models import User
from campaigns.pages import page


@login_not_required
def claim(request: HttpRequest, token: str) -> HttpResponse:
    if not accounts.is_open(token):
        return (
            redirect("home")
            if request.user.is_authenticated
            else page(request, "account/link_used.html", status=HTTPStatus.GONE)
        )
    form = OwnerForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            user = form.save(commit=False)
            user.language = translation.get_language()[:2]
            accounts.create_owner(token=token, user=user)
            login(request, user)
            return redirect("home")
    return page(request, "account/claim.html", {"form": form})


def preferences(request: HttpRequest) -> HttpResponse:
    form = PreferencesForm(request.POST or None, instance=signed_in(request))
    if form.is_valid():
        user = form.save()
        with translation.override(user.language or translation.get_language_from_request(request)):
            messages.success(request, _("Your preferences are saved."))
        return redirect("preferences")
    return page(request, "account/preferences.html", {"form": form})


@login_not_required
@require_POST
def set_language(request: HttpRequest) -> HttpResponse:
    back = request.POST.get("next", "")
    response = redirect(
        back if back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None) else "home"
    )
    language = request.POST.get("language", "")
    if language in dict(settings.LANGUAGES):
        User.objects.filter(pk=request.user.pk or 0).update(language=language)
        response.set_cookie(
            settings.LANGUAGE_COOKIE_NAME, language, max_age=settings.SESSION_COOKIE_AGE, samesite="Lax"
        )
    return response
