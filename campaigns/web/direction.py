"""Middleware that keeps one person's text from reordering a page, however it was typed, imported or stored."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from campaigns.names import DIRECTION_CONTROLS

Handler = Callable[[HttpRequest], HttpResponse]


def drop_direction_controls(get_response: Handler) -> Handler:
    """Remove the invisible characters that set the direction of what follows them, from pages and reports."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not response.streaming and response.get("Content-Type", "").startswith(("text/html", "text/plain")):
            text, dropped = DIRECTION_CONTROLS.subn("", response.content.decode())
            if dropped:
                response.content = text
        return response

    return middleware
