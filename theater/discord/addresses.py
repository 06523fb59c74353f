"""A webhook's address: which ones are accepted, and how one is stored. No message here repeats any part of one."""

import re
from typing import NamedTuple

from django.conf import settings
from django.utils.crypto import salted_hmac
from nacl.encoding import Base64Encoder
from nacl.exceptions import CryptoError
from nacl.secret import SecretBox

from rulesets.core.text import Refusal, phrase

DISCORD = tuple(
    f"https://{branch}{domain}" for domain in ("discord.com", "discordapp.com") for branch in ("", "ptb.", "canary.")
)
ADDRESS = re.compile(
    r"(?P<origin>https?://[^/]+)/api(?:/v\d+)?/webhooks/(?P<number>\d{1,30})/(?P<token>[\w-]{1,200})/?"
    r"(?:\?(?:wait=\w+&)?(?:thread_id=(?P<thread>\d{1,30})&?)?(?:wait=\w+)?)?",
    re.ASCII | re.IGNORECASE,
)


class Address(NamedTuple):
    origin: str
    number: str
    token: str
    thread: str

    def __repr__(self) -> str:
        return "Address(…)"

    @property
    def url(self) -> str:
        return f"{self.origin}/api/v10/webhooks/{self.number}/{self.token}"


def parse(typed: str) -> Address:
    """Read an address, or refuse one that is not a webhook's on an allowed host. No connection is opened."""
    found = ADDRESS.fullmatch(typed.strip())
    if not found:
        raise Refusal(
            phrase("That is not a webhook’s address. One begins with https://discord.com/api/webhooks/."), "address"
        )
    # The whole origin is compared, so that a user name, a port or a look-alike cannot pass for a host.
    origin = found["origin"].lower()
    if origin not in (*DISCORD, *settings.WEBHOOK_HOSTS):
        raise Refusal(
            phrase("Only Discord’s own addresses are accepted, unless the site’s admin allows others."), "address"
        )
    return Address(origin, found["number"], found["token"], found["thread"] or "")


def _box() -> SecretBox:
    return SecretBox(salted_hmac("theater.discord", "address", algorithm="sha256").digest())


def seal(address: Address) -> str:
    whole = f"{address.url}?thread_id={address.thread}" if address.thread else address.url
    return _box().encrypt(whole.encode(), encoder=Base64Encoder).decode()


def unseal(sealed: str) -> Address | None:
    """Return a stored address, or None if the site's secret key has changed or its host is no longer allowed."""
    try:
        return parse(_box().decrypt(sealed.encode(), encoder=Base64Encoder).decode())
    except (CryptoError, Refusal):
        return None
