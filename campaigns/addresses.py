"""The addresses that this server answers to, and those to hand to other people."""

import ipaddress
from urllib.parse import urlsplit

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest
from django.http.request import split_domain_port


class Request(ASGIRequest):
    """Takes any IPv6 address as its host, for which `ALLOWED_HOSTS` has no pattern."""

    def get_host(self) -> str:
        host = self.headers.get("Host", "")
        # Django lets through only hexadecimal digits, colons and dots between the brackets.
        return host if split_domain_port(host)[0].startswith("[") else super().get_host()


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
