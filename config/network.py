"""The socket that `serve` listens on, and the addresses that reach it."""

import errno
import ipaddress
import os
import socket

import psutil
from django.core.management import CommandError

# Home routers hand out the first, offices and VPNs the second, containers the third.
LIKELIEST_FIRST = ("192.168.", "10.", "172.")
VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vbox", "virtualbox", "vmnet", "vmware")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # asyncio turns Nagle's 40 ms delay off only on a socket that names its protocol.
    listening = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if os.name != "nt":  # There it would let two servers share a port.
        listening.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        if family == socket.AF_INET6:  # On Windows, `::` would otherwise leave IPv4 out.
            listening.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        listening.bind((host.strip("[]"), port))
        listening.listen()
    except OSError as error:
        listening.close()
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use: stop the other program, "
                "or choose another port with --port."
            ) from error
        raise CommandError(
            f"Destino cannot listen on {host}, port {port} ({error.strerror}): "
            "check --host and --port."
        ) from error
    return listening


def local_url(listening: socket.socket) -> str:
    host, port = listening.getsockname()[:2]
    return _url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)


def lan_urls(listening: socket.socket) -> list[str]:
    """Where other devices can reach the socket, the likeliest first."""
    host, port = listening.getsockname()[:2]
    address = ipaddress.ip_address(host)
    if address.is_loopback:
        return []
    return [_url(each, port) for each in (own_addresses() if address.is_unspecified else [host])]


def own_addresses() -> list[str]:
    is_up = {name: state.isup for name, state in psutil.net_if_stats().items()}
    found = [
        (name.lower().startswith(VIRTUAL_INTERFACES), _rank(entry.address), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET
        and is_up.get(name, True)
        and not entry.address.startswith(("127.", "169.254."))
    ]
    return [address for *_, address in sorted(found)]


def _rank(address: str) -> list[bool]:
    return [not address.startswith(prefix) for prefix in LIKELIEST_FIRST]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
