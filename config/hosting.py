"""The settings of a site that is reached through an HTTPS proxy."""

import re
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

A_YEAR = 365 * 24 * 3600


def behind_proxy(address: str, hosts: list[str]) -> dict[str, Any]:
    """Return the settings for serving at this public HTTPS address."""
    try:
        parts = urlsplit(address)
        is_valid = parts.scheme == "https" and parts.hostname and parts.port != 0 and parts.path in ("", "/")
    except ValueError:
        is_valid = False
    if not is_valid:
        raise ImproperlyConfigured("BANNERET_URL must look like https://banneret.example.org, with no path.")
    return {
        "PUBLIC_URL": f"https://{parts.netloc}",
        "ALLOWED_HOSTS": [*(host for host in hosts if host != "*"), parts.hostname],
        "CSRF_TRUSTED_ORIGINS": [f"https://{parts.netloc}"],
        "SECURE_PROXY_SSL_HEADER": ("HTTP_X_FORWARDED_PROTO", "https"),
        "SECURE_SSL_REDIRECT": True,
        "SECURE_SSL_HOST": parts.netloc,
        "SECURE_REDIRECT_EXEMPT": [r"^healthz$"],
        "SECURE_HSTS_SECONDS": A_YEAR,
        "SESSION_COOKIE_SECURE": True,
        "CSRF_COOKIE_SECURE": True,
        "LANGUAGE_COOKIE_SECURE": True,
        # HSTS for subdomains, and preloading, bind the admin's whole domain: that is not this app's to decide.
        "SILENCED_SYSTEM_CHECKS": ["security.W005", "security.W021"],
    }


def is_sign_up_open(setting: str) -> bool:
    if setting not in ("", "open", "closed"):
        raise ImproperlyConfigured(f"BANNERET_SIGN_UP must be open or closed, not {setting}.")
    return setting == "open"


def webhook_hosts(setting: str) -> list[str]:
    """Return the origins, beside Discord's, to which GMs may post. A bare host name stands for its HTTPS origin."""
    named = setting.lower().replace(",", " ").split()
    origins = [(each if "://" in each else f"https://{each}").removesuffix("/") for each in named]
    if not all(re.fullmatch(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d+)?", origin) for origin in origins):
        raise ImproperlyConfigured("BANNERET_WEBHOOK_HOSTS must list hosts such as chat.example.org, with no path.")
    return origins
