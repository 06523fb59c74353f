import os
from typing import Any

from django.core.asgi import get_asgi_application

from campaigns.streams import App, Receive, Send, with_streams
from rulesets import limits

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")


def refusing_huge_requests(inner: App) -> App:
    """Django would write all of a body to disk before it looked at its size."""

    async def application(scope: Any, receive: Receive, send: Send) -> None:
        length = dict(scope.get("headers", ())).get(b"content-length", b"0")
        if int(length) <= limits.BACKUP_BYTES + limits.MB:
            return await inner(scope, receive, send)
        await send({"type": "http.response.start", "status": 413, "headers": [(b"content-type", b"text/plain")]})
        await send(
            {"type": "http.response.body", "body": b"No file may be over %d MB." % (limits.BACKUP_BYTES // limits.MB)}
        )
        return None

    return application


application = refusing_huge_requests(with_streams(get_asgi_application()))
