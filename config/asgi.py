import os
from http import HTTPStatus
from typing import Any

from django.core.asgi import get_asgi_application

from campaigns.files import disk
from campaigns.live.streams import App, Message, Receive, Send, with_streams
from rulesets.core import limits

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

LONGEST_BODY = limits.BACKUP_BYTES + limits.MB
LONGEST_ORDINARY_BODY = limits.PICTURE_BYTES + limits.MB
TOO_LARGE = f"A backup may have up to {limits.BACKUP_BYTES // limits.MB} MB, and any other file far less."


async def _refuse(send: Send, status: HTTPStatus, reason: str) -> None:
    # Closing the connection stops the rest of the body from being sent.
    headers = [(b"content-type", b"text/plain"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": status.value, "headers": headers})
    await send({"type": "http.response.body", "body": reason.encode()})


def refusing_huge_requests(inner: App, longest: int = LONGEST_BODY) -> App:
    """Wrap an ASGI app to refuse a body that is too long, or that the disk has no room for.

    Django would write the whole body to disk before looking at it.
    """

    async def application(scope: Any, receive: Receive, send: Send) -> None:
        received = 0
        # A file that is somewhat too large gets as far as its form, which names its own limit.
        is_restoring = scope.get("path") == "/restore/"
        most = longest if is_restoring else min(longest, 2 * LONGEST_ORDINARY_BODY)

        async def receive_up_to_limit() -> Message:
            # A chunked request states no length.
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            return message if received <= most else {"type": "http.disconnect"}

        stated = int(dict(scope.get("headers", ())).get(b"content-length", b"0"))
        try:
            if stated <= most:
                await inner(scope, receive_up_to_limit, send)
        except OSError as error:
            if not disk.record_failure(error):
                raise
            await _refuse(send, HTTPStatus.INSUFFICIENT_STORAGE, "The server's disk is too full to take this file.")
        if max(stated, received) > most:
            await _refuse(send, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, TOO_LARGE)

    return application


application = refusing_huge_requests(with_streams(get_asgi_application()))
