import os
import re
import signal
import socket
import stat
import sys
from pathlib import Path

import pytest

from config import cli, network
from tests.config.installation import LATER_MIGRATION, ROOT, Installation, Player, eventually


def test_a_first_start_makes_private_data_and_a_restart_keeps_the_key(on_sqlite):
    server = on_sqlite.serve()
    key = on_sqlite.data / "secret_key"
    first_key = key.read_text()
    assert len(first_key) >= 50
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    assert stat.S_IMODE(on_sqlite.data.stat().st_mode) == 0o700
    assert "--host 0.0.0.0" in server.output
    assert "URLconf" not in server.get("/nowhere").text
    server.kill()
    on_sqlite.serve(port=server.port)
    assert key.read_text() == first_key


def test_the_link_that_makes_an_operator_is_printed_until_there_is_one(destino):
    destino.seed()
    server = destino.serve()
    (path,) = re.findall(rf"{server.url}(/operator/\S+)", server.output)
    assert server.get(path).status_code == 200
    server.kill()
    destino.query("UPDATE campaigns_user SET is_superuser = TRUE")
    assert "/operator/" not in destino.serve().output


def test_bare_destino_serves_and_opens_the_browser(on_sqlite, monkeypatch):
    commands = []
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")
    monkeypatch.setattr(sys, "argv", ["destino"])
    monkeypatch.setattr(cli, "execute_from_command_line", commands.append)
    monkeypatch.setattr("gc.set_threshold", lambda threshold: None)
    cli.main()
    assert commands == [["destino", "serve", "--open"]]

    opened = on_sqlite.folder / "opened"
    on_sqlite.env["BROWSER"] = f"""sh -c 'echo "$0" > {opened}' %s"""
    server = on_sqlite.serve("--open")
    assert eventually(lambda: opened.exists() and opened.read_text()).startswith(server.url)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_ends_open_streams_rather_than_waiting_for_them(destino, stop):
    seats = destino.seed()
    server = destino.serve()
    with Player(server.url, seats["gm"]).listening() as stream:
        server.process.send_signal(stop)
        # A stream that was cut off would raise here.
        assert not any(line.startswith("id:") for line in stream.lines)
    assert server.process.wait(20) == 0
    assert server.output.endswith("Press Ctrl-C to stop.\n")


def test_a_busy_port_gets_one_sentence(on_sqlite):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in on_sqlite.refuses("serve", "--port", port)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--workers", 2], "More than one worker needs PostgreSQL"),
        (["--workers", 0], "at least 1"),
        (["--port", 70000], "from 0 to 65535"),
    ],
)
def test_options_that_cannot_work_are_refused_with_the_reason(on_sqlite, options, reason):
    assert reason in on_sqlite.refuses("serve", *options)


@pytest.mark.slow
@pytest.mark.parametrize("has_served", [False, True])
def test_a_read_only_data_folder_gets_one_sentence(tmp_path, has_served):
    # Root may write anywhere, unless it gives that power up.
    powerless = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    destino = Installation(tmp_path, [*powerless, sys.executable, ROOT / "manage.py"])
    destino.data.mkdir()
    if has_served:
        destino.seed()
    for path in [*destino.data.iterdir(), destino.data]:
        path.chmod(0o500)
    sentence = destino.refuses("serve", "--port", 0)
    assert f"cannot use its data folder {destino.data}" in sentence
    assert "DESTINO_DATA_DIR" in sentence


def test_a_database_from_a_newer_version_gets_one_sentence(destino):
    destino.seed()
    destino.query(LATER_MIGRATION)
    assert "newer version of Destino" in destino.refuses("serve", "--port", 0)


def test_a_damaged_database_points_to_the_backups(on_sqlite):
    on_sqlite.data.mkdir()
    (on_sqlite.data / "destino.sqlite3").write_bytes(b"not a database " * 500)
    assert "manage.py restore FILE" in on_sqlite.refuses("serve", "--port", 0)


def test_listening_everywhere_prints_the_addresses_for_phones_and_lets_them_in(on_sqlite):
    server = on_sqlite.serve("--host", "0.0.0.0")
    for address in network.own_addresses():
        assert f"http://{address}:{server.port}/" in server.output
    assert server.get("/healthz", Host=f"192.168.1.23:{server.port}").status_code == 200


def test_the_wifi_address_comes_before_those_of_vpns_and_containers(monkeypatch):
    cards = {
        "lo": "127.0.0.1",
        "virbr0": "192.168.122.1",
        "tun0": "10.8.0.2",
        "eth0": "169.254.3.4",
        "wlan0": "192.168.1.23",
    }
    entry = type("Entry", (), {"family": socket.AF_INET})
    entries = {name: [type("", (entry,), {"address": ip})] for name, ip in cards.items()}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: entries)
    monkeypatch.setattr("psutil.net_if_stats", dict)
    assert network.own_addresses() == ["192.168.1.23", "10.8.0.2", "192.168.122.1"]


def test_the_log_names_a_failure_but_not_the_secret_in_its_address(destino):
    seats = destino.seed()
    server = destino.serve()
    secret = "Zk3-x_9QmPq7LwT2vBn8Ya"
    stranger = Player(server.url, seats["gm"]).http
    assert stranger.post(f"{server.url}/s/{secret}/", headers={"X-CSRFToken": ""}).is_client_error
    destino.query("ALTER TABLE campaigns_sharelink RENAME TO elsewhere")
    assert server.get(f"/s/{secret}/").is_server_error
    assert "/s/[hidden]/" in server.output
    assert secret not in server.output
    assert all(Path(file).exists() for file in re.findall(r'File "(/.*?)"', server.output))
