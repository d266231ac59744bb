"""A real nginx in front of a real server, with the settings that the hosting page gives."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.config.installation import ROOT, Installation, Player, eventually
from tests.needs import free_port, need

CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp;
    fastcgi_temp_path temp; scgi_temp_path temp; uwsgi_temp_path temp;
    server {{
        listen 127.0.0.1:{port};
        {manner}
        {location}
    }}
}}
"""
HOLDS_STREAMS_BACK = """
    proxy_ignore_headers X-Accel-Buffering; proxy_buffer_size 256k; proxy_buffers 4 256k;
    gzip on; gzip_types text/event-stream;
"""


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def nginx(folder, port, upstream_port, manner):
    program = need(shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin"), "nginx")
    hosting = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    location = re.search(r"location / \{.*?\}", hosting, re.DOTALL)[0]
    location = location.replace(":8000", f":{upstream_port}")
    (folder / "nginx.conf").write_text(CONFIG.format(port=port, manner=manner, location=location))
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            eventually(lambda: process.poll() is not None or is_listening(port))
            yield
        finally:
            process.terminate()


@pytest.mark.parametrize("is_buffering", [False, True], ids=["streaming", "buffering"])
def test_the_log_stays_live(browser, tmp_path, is_buffering):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with Installation(tmp_path, DESTINO_URL=url) as destino, browser.new_context() as context:
        seats = destino.seed()
        manner = HOLDS_STREAMS_BACK if is_buffering else ""
        with nginx(tmp_path, port, destino.serve().port, manner):
            session = {"name": "sessionid", "value": seats["gm"]["session"], "url": url}
            context.add_cookies([session])
            page, polls = context.new_page(), []
            page.on("request", lambda request: "once=1" in request.url and polls.append(request))
            page.goto(f"{url}/c/{seats['gm']['campaign']}/")
            if not is_buffering:
                expect(page.locator("#live[data-flowing]")).to_be_attached()
                polls.clear()

            labels = page.locator("#log .card__label")
            player = Player(url, seats["player"])
            player.rolls("first")
            expect(labels).to_have_text(["first"])
            player.rolls("second")
            expect(labels).to_have_text(["second", "first"])
            assert bool(polls) == is_buffering
            expect(page.locator("#live")).to_be_empty()

            # The browser's own request carries an Origin, which must match behind the proxy.
            form = page.locator("form[hx-post$='/roll/narrative']")
            form.get_by_role("radio", name="Dexterity 4").check()
            form.evaluate("form => form.requestSubmit()")
            expect(page.locator("#log .card")).to_have_count(3)
