"""Server-sent events, outside Django: an open stream is a coroutine, with no thread and no database connection."""

import asyncio
import logging
import os
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from time import time
from typing import Any

from django.conf import settings
from redis import RedisError
from redis.asyncio import Redis

Message = Any
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Any, Receive, Send], Awaitable[None]]

CHANNEL = "banneret:live"
TICKET = "X-Banneret-Stream"
"""The header that asks for a stream.

A view that has checked access sets it to a campaign's key, a seat, and the time at which the page was rendered.
"""
HEARTBEAT_SECONDS = 10
LONGEST_SECONDS = 300
"""How long a stream lasts. The browser then reconnects, so its access is checked again."""
HEADERS = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-store"), (b"x-accel-buffering", b"no")]
logger = logging.getLogger(__name__)


class Listener:
    def __init__(self, campaign: str, seat: str) -> None:
        self.campaign = campaign
        self.seat = seat
        self.woken = asyncio.Event()
        self.ended = False

    def end(self) -> None:
        self.ended = True
        self.woken.set()


class Hub:
    """This process's open streams."""

    def __init__(self) -> None:
        self._salt = secrets.token_hex(8)
        self._listeners: set[Listener] = set()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._subscriber: asyncio.Task[None] | None = None
        self._subscribed_since = time()
        self._last: dict[tuple[str, str], float] = {}

    @property
    def name(self) -> str:
        """Return this hub's name on the Redis channel. It includes the process id, because a worker is forked."""
        return f"{self._salt}-{os.getpid()}"

    def notify(self, campaign: str, dismissed: str = "") -> None:
        """Wake a campaign's streams, or end those of the `dismissed` seat. Any thread may call this."""
        self._last[campaign, dismissed] = time()
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._wake, campaign, dismissed)

    def _wake(self, campaign: str, dismissed: str) -> None:
        for listener in self._listeners:
            if listener.campaign == campaign and not dismissed:
                listener.woken.set()
            elif (listener.campaign, listener.seat) == (campaign, dismissed):
                listener.end()

    def close(self) -> None:
        for listener in self._listeners:
            listener.end()

    def add(self, listener: Listener, drawn: float, checked: float) -> None:
        """Register a stream, and catch it up on a change since its page was `drawn` or a dismissal since `checked`."""
        self._loop = asyncio.get_running_loop()
        if settings.REDIS_URL and not self._subscriber:
            self._subscriber = asyncio.create_task(self._subscribe())
        self._listeners.add(listener)
        if self.last_change(listener.campaign) >= drawn:
            listener.woken.set()
        if self._last.get((listener.campaign, listener.seat), 0) >= checked:
            listener.end()

    def last_change(self, campaign: str) -> float:
        return max(self._subscribed_since, self._last.get((campaign, ""), 0))

    def discard(self, listener: Listener) -> None:
        self._listeners.discard(listener)

    async def _subscribe(self) -> None:
        while True:
            try:
                await self._relay()
            except (RedisError, OSError) as error:
                logger.info("Waiting for Redis: %s", error)
                await asyncio.sleep(1)

    async def _relay(self) -> None:
        client = Redis.from_url(settings.REDIS_URL, decode_responses=True, health_check_interval=HEARTBEAT_SECONDS)
        async with client, client.pubsub() as channel:
            await channel.subscribe(CHANNEL)
            while True:
                message = await channel.get_message(timeout=HEARTBEAT_SECONDS)
                if message and message["type"] == "subscribe":
                    # Any message published before this has been lost.
                    self._subscribed_since = time()
                    for listener in self._listeners:
                        listener.woken.set()
                elif message and message["type"] == "message":
                    sender, campaign, dismissed = message["data"].split(" ")
                    if sender != self.name:
                        self.notify(campaign, dismissed)


hub = Hub()


def with_streams(django: App) -> App:
    """Wrap Django's app so that a response with the TICKET header becomes a stream, once Django has finished."""

    async def application(scope: Any, receive: Receive, send: Send) -> None:
        ticket = b""
        started = time()

        async def send_unless_ticket(message: Message) -> None:
            nonlocal ticket
            if message["type"] == "http.response.start":
                ticket = dict(message["headers"]).get(TICKET.encode(), b"")
            if not ticket:
                await send(message)

        await django(scope, receive, send_unless_ticket)
        if ticket:
            campaign, seat, drawn = ticket.decode().split()
            hub.add(listener := Listener(campaign, seat), float(drawn), started)
            try:
                await _stream(listener, receive, send)
            finally:
                hub.discard(listener)

    return application


async def _stream(listener: Listener, receive: Receive, send: Send) -> None:
    async def end_on_disconnect() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        listener.end()

    async def send_event(event: str) -> None:
        body = f"event: {event}\ndata: {hub.last_change(listener.campaign):.6f}\n\n"
        await send({"type": "http.response.body", "body": body.encode(), "more_body": True})

    watcher = asyncio.create_task(end_on_disconnect())
    until = time() + LONGEST_SECONDS
    try:
        await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
        while not listener.ended and time() < until:
            changed = listener.woken.is_set()
            listener.woken.clear()
            await send_event("changed" if changed else "alive")
            with suppress(TimeoutError):
                await asyncio.wait_for(listener.woken.wait(), HEARTBEAT_SECONDS)
        await send({"type": "http.response.body"})
    finally:
        watcher.cancel()
