import sqlite3
import threading
from contextlib import closing
from datetime import date, timedelta

import pytest

from config.storage import backups
from tests.config.installation import LATER_MIGRATION, Player, eventually


def rows(file, sql):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        return database.execute(sql).fetchall()


def labels_in(file):
    return [text for (text,) in rows(file, "SELECT text FROM campaigns_logentry ORDER BY id")]


def test_a_backup_taken_during_play_comes_back_and_what_it_replaces_is_kept(on_sqlite):
    seats = on_sqlite.seed()
    server = on_sqlite.serve()
    player, copy = Player(server.url, seats["player"]), on_sqlite.folder / "mi campaña #1.bak"
    player.rolls("before")
    backing_up = threading.Thread(target=on_sqlite.run, args=["backup", copy])
    backing_up.start()
    while backing_up.is_alive():
        player.rolls("during")
        backing_up.join(0.1)
    player.rolls("after")
    everything, saved = on_sqlite.labels(), labels_in(copy)
    assert saved[0] == "before"
    assert "after" not in saved

    assert "stop it first" in on_sqlite.refuses("restore", copy)
    server.kill()
    kept = on_sqlite.run("restore", copy).split(" kept as ")[1].strip()
    assert on_sqlite.labels() == saved
    Player(on_sqlite.serve().url, seats["player"]).rolls("onward")
    assert on_sqlite.labels() == [*saved, "onward"]

    on_sqlite.servers[-1].kill()
    on_sqlite.run("restore", kept)
    assert on_sqlite.labels() == everything


def test_restore_checks_the_file_first(on_sqlite):
    on_sqlite.seed()
    live, bad = on_sqlite.data / "destino.sqlite3", on_sqlite.folder / "bad"
    sound = live.read_bytes()
    assert "There is no file" in on_sqlite.refuses("restore", bad)
    scrambled = sound[:40_960] + b"\xff" * 8192 + sound[49_152:]
    for content in (b"", b"Dear diary", sound[: len(sound) // 2], scrambled):
        bad.write_bytes(content)
        assert "not a sound Destino backup" in on_sqlite.refuses("restore", bad)
    for damage, complaint in {
        LATER_MIGRATION: "newer version",
        "DELETE FROM django_migrations WHERE app = 'campaigns'": "another program",
        "DELETE FROM campaigns_campaign": "rows are missing",
    }.items():
        bad.write_bytes(sound)
        rows(bad, damage)
        assert complaint in on_sqlite.refuses("restore", bad)
    assert live.read_bytes() == sound


def test_restore_replaces_a_database_that_cannot_be_read(on_sqlite):
    on_sqlite.seed()
    on_sqlite.run("backup", "copy")
    (on_sqlite.data / "destino.sqlite3").write_bytes(b"ruined")
    on_sqlite.run("restore", "copy")
    assert on_sqlite.query("SELECT name FROM campaigns_campaign") == [("The Drowned Bell",)]
    assert [kept.read_bytes() for kept in on_sqlite.data.glob("backups/*")] == [b"ruined"]


def test_backup_writes_over_nothing_but_an_earlier_backup(on_sqlite):
    assert "There is no database" in on_sqlite.refuses("backup", "copy")
    on_sqlite.seed()
    assert "database itself" in on_sqlite.refuses("backup", on_sqlite.data / "destino.sqlite3")
    assert "not an earlier backup" in on_sqlite.refuses("backup", on_sqlite.data / "secret_key")
    assert "is a folder" in on_sqlite.refuses("backup", ".")
    on_sqlite.run("backup", "copy")
    on_sqlite.run("backup", "copy")
    assert [path.name for path in on_sqlite.folder.glob("copy*")] == ["copy"]


def test_serve_takes_a_copy_before_it_migrates_and_one_for_the_day(on_sqlite):
    on_sqlite.seed()
    on_sqlite.run("migrate", "sessions", "zero")
    for _ in range(2):
        server = on_sqlite.serve()
        eventually(lambda: list(on_sqlite.data.glob("backups/daily-*.sqlite3")))
        server.kill()
    (copy,) = on_sqlite.data.glob("backups/before-upgrade-*")
    sessions = "SELECT name FROM django_migrations WHERE app = 'sessions'"
    assert rows(copy, "SELECT name FROM campaigns_campaign") == [("The Drowned Bell",)]
    assert rows(copy, sessions) == []
    assert on_sqlite.query(sessions) == [("0001_initial",)]


def test_only_the_operator_can_download_a_backup(destino):
    seats = destino.seed()
    destino.query("UPDATE campaigns_user SET is_staff = TRUE WHERE username <> 'pau'")
    destino.query("UPDATE campaigns_user SET is_superuser = TRUE WHERE username = 'gema'")
    url = destino.serve().url
    operator, player, staff = (Player(url, seats[role]) for role in ("gm", "player", "rival"))
    player.rolls("just now")
    assert "/admin/login/" in player.post(f"{url}/admin/backup").headers["Location"]
    assert staff.post(f"{url}/admin/backup").status_code == 403
    assert 'action="/admin/backup"' in operator.http.get(f"{url}/admin/").text

    download = operator.post(f"{url}/admin/backup")
    if destino.env["DATABASE_URL"]:
        assert "pg_dump" in download.text
    else:
        assert download.headers["Content-Disposition"].startswith("attachment")
        (destino.folder / "copy").write_bytes(download.content)
        assert labels_in(destino.folder / "copy") == ["just now"]
        eventually(lambda: not list(destino.data.glob("tmp*")))


@pytest.fixture
def small_database(tmp_path, settings, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(backups, "database_file", lambda: tmp_path / "small.sqlite3")
    rows(backups.database_file(), "CREATE TABLE marker (text)")


def test_seven_daily_copies_are_kept_and_no_other_copy_is_removed(small_database):
    upgrade = backups.keep_copy("before-upgrade")
    for day in range(10):
        backups.take_daily(date(2030, 1, 1) + timedelta(days=day))
    daily = [f"daily-2030-01-{day:02}.sqlite3" for day in range(4, 11)]
    assert sorted(path.name for path in backups.folder().iterdir()) == [upgrade.name, *daily]


def test_on_postgres_backup_and_restore_point_to_its_own_tools(on_postgres):
    assert "pg_dump" in on_postgres.refuses("backup", "copy")
    assert "pg_restore" in on_postgres.refuses("restore", "copy")
