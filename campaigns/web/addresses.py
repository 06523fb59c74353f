"""The addresses at which other devices can reach this site."""

from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import validate_host

VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtualbox", "hyper-v", "vethernet", "tun", "utun", "wg")


class Origin(NamedTuple):
    address: str
    is_local: bool = False
    """Whether only this computer can open the address."""
    others: tuple[str, ...] = ()
    """This computer's other hosts, in case the first is on the wrong network."""


def on_the_network() -> list[str]:
    """List this computer's addresses that the site answers to, the likeliest for a home network first."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL), not each.ip.startswith("192.168."), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not (ip_address(each.ip).is_loopback or ip_address(each.ip).is_link_local)
    ]
    return [host for *_rank, host in sorted(found) if validate_host(host, settings.ALLOWED_HOSTS)]


def origin(request: HttpRequest) -> Origin:
    """Choose the origin for links that other devices will open.

    The GM's own browser is usually on 127.0.0.1, which would be of no use to a phone.
    """
    here = urlsplit(settings.PUBLIC_URL or request.build_absolute_uri("/"))
    if settings.PUBLIC_URL or here.hostname not in ("localhost", "127.0.0.1", "::1", "0.0.0.0"):
        return Origin(f"{here.scheme}://{here.netloc}")
    hosts = on_the_network()
    if not hosts:
        return Origin(f"{here.scheme}://{here.netloc}", is_local=True)
    if (chosen := request.GET.get("host")) in hosts:
        request.session["host"] = chosen
    host = request.session["host"] if request.session.get("host") in hosts else hosts[0]
    port = f":{here.port}" if here.port else ""
    return Origin(f"{here.scheme}://{host}{port}", others=tuple(each for each in hosts if each != host))
