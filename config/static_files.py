from typing import Any

from django.http import HttpRequest, HttpResponse
from servestatic.middleware import ServeStaticMiddleware


class WholeStaticFiles(ServeStaticMiddleware):  # type: ignore[misc]
    """Serves each static file in one piece.

    Django compresses a stream piece by piece, and Chromium then reads only the first piece.
    """

    async def __call__(self, request: HttpRequest) -> Any:
        response = await super().__call__(request)
        if not response.streaming:
            return response
        content = b"".join([piece async for piece in response])
        return HttpResponse(content, status=response.status_code, headers=dict(response.items()))
