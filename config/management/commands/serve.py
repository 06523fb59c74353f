import gc
import os
import socket
import sqlite3
import webbrowser
from contextlib import nullcontext, suppress
from threading import Thread
from typing import Any

import psycopg
import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import DatabaseError, connection, connections
from django.urls import reverse

from campaigns.accounts import users
from campaigns.files import disk
from campaigns.jobs.embedded import embedded_worker
from campaigns.live.streams import hub
from campaigns.web import addresses
from config import copies
from config.data_folder import open_folder
from config.odds_process import odds_process

OBJECTS_BETWEEN_COLLECTIONS = 20_000
"""The garbage collector's threshold. A page makes thousands of objects, so at Python's 700 it would run often."""
KEEP_ALIVE_SECONDS = 180
"""Longer than a proxy's keep-alive (Caddy's is 120), so that no request is sent down a closing connection."""


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # A stream never ends by itself, and uvicorn waits for every response.
        hub.close()
        await super().shutdown(sockets)


class Command(BaseCommand):
    help = "Brings the database up to date and runs the app."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="the port to listen on (8000)")
        parser.add_argument("--data", metavar="DIR", help="the folder for the database and the secret key")
        parser.add_argument("--lan", action="store_true", help="serve the local network, not just this computer")
        parser.add_argument("--no-browser", action="store_true", help="do not open the browser")

    def handle(self, *args: Any, port: int, lan: bool, no_browser: bool, **options: Any) -> None:
        # Take the port first, so that a second start changes nothing under a server that is running.
        listener = listen("0.0.0.0" if lan else "127.0.0.1", port)
        require_postgresql_to_answer()
        try:
            call_command("migrate", verbosity=0)
        except (DatabaseError, sqlite3.Error, OSError) as error:
            if disk.is_write_failure(error):
                raise
            hint = " To go back to a copy, see: banneret copies" if copies.database() else ""
            raise CommandError(f"The database cannot be opened: {error}.{hint}") from None
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        if settings.PUBLIC_URL:
            self.stdout.write(f"The proxy is to send requests to {address}/")
            address = settings.PUBLIC_URL
            no_browser = True
        self.stdout.write(f"Banneret is at {address}/ (Ctrl+C stops it). Its data is in {open_folder()}")
        if lan:
            for host in addresses.on_the_network():
                self.stdout.write(f"On the network, it is at http://{host}:{listener.getsockname()[1]}/")
        if token := users.invite_owner():
            address += reverse("claim", args=[token])
            self.stdout.write(f"Create the owner's account with this link, which works once:\n\n    {address}\n")
        self.stdout.flush()
        connections.close_all()
        if not no_browser:
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        config = uvicorn.Config(
            "config.asgi:application",
            lifespan="off",
            log_level="warning",
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=3,
        )
        # Everything loaded so far lives for good. Scanning it for garbage would cost some page a tenth of a second.
        config.load()
        gc.freeze()
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        database = copies.database()
        worker, odds = (nullcontext(), nullcontext()) if settings.REDIS_URL else (embedded_worker(), odds_process())
        with suppress(KeyboardInterrupt), copies.locked(database) if database else nullcontext(), worker, odds:
            Server(config).run([listener])


def require_postgresql_to_answer() -> None:
    """Raise a CommandError if PostgreSQL does not answer.

    The pool would retry for half a minute, and then not say why it failed.
    """
    if connection.vendor == "postgresql":
        try:
            psycopg.connect(**{"connect_timeout": 10} | connection.get_connection_params()).close()
        except psycopg.Error as error:
            raise CommandError(f"The database in DATABASE_URL cannot be opened: {str(error).splitlines()[0]}") from None


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"A port is a number up to 65535, not {port}.")
    try:
        return socket.create_server((host, port))
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else error
        raise CommandError(f"Port {port} cannot be used: {reason}. Choose another with --port.") from None
