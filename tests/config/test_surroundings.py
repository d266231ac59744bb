"""Other people's clients, networks and shells."""

import asyncio
import os
import re
import shutil
import socket
import struct
import subprocess

import httpx
import pytest
from django.conf import settings

from config.gateway.proxies import BehindProxy
from tests.config.installation import ROOT
from tests.needs import need

JAVAS_OFFER = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAMA"}


def test_a_post_that_offers_http2_keeps_its_body(on_sqlite):
    server = on_sqlite.serve()
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as http:
        question = {"ruleset": "narrative", "dice": 3}
        plain = http.post("/api/v1/odds", json=question)
        assert plain.status_code == 200
        for _ in range(2):
            assert http.post("/api/v1/odds", json=question, headers=JAVAS_OFFER).text == plain.text
    assert "WARNING" not in server.output


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


def test_it_serves_on_an_ipv6_address(on_sqlite):
    if not has_ipv6():
        pytest.skip("This machine has no IPv6.")
    server = on_sqlite.serve("--host", "[::1]")
    assert server.url.startswith("http://[::1]:")
    assert server.get("/rules/", Host=f"[2001:db8::7]:{server.port}").status_code == 200


@pytest.mark.parametrize(
    ("host", "status"),
    [("[2001:db8::7]:8000", 200), ("[FD00::A]", 200), ("[::1].example", 400), ("[a.example]", 400)],
)
def test_pages_and_the_stream_answer_to_any_ipv6_address(server, table, host, status):
    headers = {"Host": host, "Cookie": f"sessionid={table.gm.client.cookies['sessionid'].value}"}
    with httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=60) as http:
        assert http.get(table.gm.url("table")).status_code == status
        with http.stream("GET", table.gm.url("events")) as stream:
            assert stream.status_code == status
            assert ("Content-Length" in stream.headers) is (status == 400)


def test_an_ipv4_proxy_is_trusted_on_an_ipv6_socket():
    callers = []

    async def app(scope, receive, send):
        callers.append(scope["client"][0])

    headers = [(b"x-forwarded-for", b"192.0.2.7")]
    scope = {"type": "http", "client": ("::ffff:127.0.0.1", 1), "headers": headers}
    asyncio.run(BehindProxy(app, public_url="", trusted=["127.0.0.1/32"])(scope, None, None))
    assert callers == ["192.0.2.7"]


@pytest.mark.parametrize(
    ("arguments", "options"),
    [([], "--host 127.0.0.1 --port 8000"), (["HOST=::1", "PORT=9"], "--host ::1 --port 9")],
)
def test_make_run_takes_its_address_from_its_arguments_alone(arguments, options):
    need(shutil.which("make"), "make")
    shell = {"PATH": os.environ["PATH"], "HOST": "my-laptop", "PORT": "3000"}
    command = ["make", "--dry-run", "run", *arguments]
    printed = subprocess.run(command, cwd=ROOT, env=shell, capture_output=True, text=True).stdout
    assert f"serve {options}\n" in printed


def test_a_link_previews_image_is_at_least_200_pixels_each_way(evening, client):
    page = client.get(f"/s/{evening.link.secret}/").text
    (name,) = re.findall(rf'og:image" content="[^"]*{settings.STATIC_URL}([^"]+)', page)
    png = (settings.ASSETS_DIR / "static" / name).read_bytes()
    assert min(struct.unpack(">II", png[16:24])) >= 200
