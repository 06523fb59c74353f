from collections.abc import Callable
from typing import Any

from django.contrib.auth import logout
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django_htmx.http import HttpResponseClientRedirect

from campaigns.access import LINKS

Handler = Callable[[HttpRequest], HttpResponse]


def activate_users_language(get_response: Handler) -> Handler:
    """Activate the language that the user has chosen, which wins over the browser's."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if language := getattr(request.user, "language", ""):
            translation.activate(language)
        return get_response(request)

    return middleware


def end_link_sessions(get_response: Handler) -> Handler:
    """Sign out a session that came in by a link, once its account is no longer a guest's.

    A GM can open a guest's link, and must not gain a fuller account by it.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if LINKS in request.session and not getattr(request.user, "guest", False):
            logout(request)
        return get_response(request)

    return middleware


class SignInRequired(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        # htmx would follow a redirect, and put the sign-in page where a fragment belongs.
        if getattr(request, "htmx", False):
            return HttpResponseClientRedirect(reverse("sign-in"))
        return super().handle_no_permission(request, view_func)
