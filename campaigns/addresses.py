"""Addresses to hand to other people."""

import ipaddress
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def is_local(url: str) -> bool:
    """Whether it leads to this server only when opened on the server's own computer."""
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def public_url(request: HttpRequest, path: str) -> str:
    """The whole address of `path` that is most likely to work on someone else's device."""
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    as_asked = request.build_absolute_uri(path)
    return f"{settings.LAN_URL}{path}" if settings.LAN_URL and is_local(as_asked) else as_asked
