"""One request to a webhook, and what its answer means. No exception leaves here, since one could hold the address."""

from contextlib import suppress
from enum import Enum, auto
from http import HTTPStatus
from typing import NamedTuple

import httpx
import msgspec

from theater.discord.addresses import Address

CONNECT_SECONDS = 5
ANSWER_SECONDS = 20
"""Generous, since giving up on a message that Discord has taken is what doubles it."""
LONGEST_WAIT = 24 * 3600
UNKNOWN_MESSAGE = 10008
NOT_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError)


class Result(Enum):
    DONE = auto()
    LIMITED = auto()
    UNREACHABLE = auto()
    """The request never left."""
    UNANSWERED = auto()
    """Discord may or may not have acted on it."""
    NO_MESSAGE = auto()
    NO_WEBHOOK = auto()
    REDIRECTED = auto()
    REFUSED = auto()


class Answer(NamedTuple):
    result: Result
    wait: float = 0
    """The seconds for which Discord asks that nothing more be sent."""
    message_id: str = ""


class _Body(msgspec.Struct):
    id: str = ""
    code: int = 0
    retry_after: float = 0


def probe(address: Address) -> Answer:
    """Ask whether the webhook answers. Nothing is posted."""
    return _request("GET", address)


def create(address: Address, text: str) -> Answer:
    # Without `wait`, Discord reports neither the message's id nor a failure to save it.
    return _request("POST", address, text=text, query={"wait": "true"})


def edit(address: Address, message_id: str, text: str) -> Answer:
    return _request("PATCH", address, f"/messages/{message_id}", text)


def delete(address: Address, message_id: str) -> Answer:
    return _request("DELETE", address, f"/messages/{message_id}")


def _request(
    method: str, address: Address, path: str = "", text: str = "", query: dict[str, str] | None = None
) -> Answer:
    try:
        response = httpx.request(
            method,
            address.url + path,
            params=(query or {}) | ({"thread_id": address.thread} if address.thread else {}),
            # An edit is searched for mentions afresh, so it needs this too.
            json={"content": text, "allowed_mentions": {"parse": []}} if text else None,
            headers={"User-Agent": "DiscordBot (Banneret, 1)"},
            timeout=httpx.Timeout(ANSWER_SECONDS, connect=CONNECT_SECONDS),
            follow_redirects=False,
        )
    except httpx.HTTPError as error:
        return Answer(Result.UNREACHABLE if isinstance(error, NOT_SENT) else Result.UNANSWERED)
    body = _Body()
    with suppress(msgspec.DecodeError):
        body = msgspec.json.decode(response.content, type=_Body)
    message_id = body.id if body.id.isascii() and body.id.isdigit() and len(body.id) <= 30 else ""
    return Answer(_result(response, body), _wait(response, body), message_id)


def _result(response: httpx.Response, body: _Body) -> Result:
    if response.is_success:
        return Result.DONE
    if response.is_redirect:
        return Result.REDIRECTED
    if response.is_server_error:
        return Result.UNANSWERED
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        return Result.LIMITED
    if response.status_code in (HTTPStatus.NOT_FOUND, HTTPStatus.UNAUTHORIZED):
        return Result.NO_MESSAGE if body.code == UNKNOWN_MESSAGE else Result.NO_WEBHOOK
    return Result.REFUSED


def _wait(response: httpx.Response, body: _Body) -> float:
    """Return the wait that a 429 asks for, or the one that would avoid a 429 once the limit is used up."""
    is_limited = response.status_code == HTTPStatus.TOO_MANY_REQUESTS
    if not (is_limited or response.headers.get("X-RateLimit-Remaining") == "0"):
        return 0
    wait = body.retry_after
    with suppress(ValueError):
        wait = wait or float(response.headers.get("Retry-After" if is_limited else "X-RateLimit-Reset-After", ""))
    return min(wait, LONGEST_WAIT) if wait > 0 else 1
