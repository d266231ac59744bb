import html
import sqlite3
import threading
from contextlib import closing
from datetime import date
from pathlib import Path, PureWindowsPath

import pytest
from django.core.management import CommandError

from config.storage import backups, copies, damage, soundness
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
    for harm, complaint in {
        LATER_MIGRATION: "newer version",
        "DELETE FROM django_migrations WHERE app = 'campaigns'": "another program",
        "DELETE FROM campaigns_campaign": "rows are missing",
    }.items():
        bad.write_bytes(sound)
        rows(bad, harm)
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


def zero_a_page(file):
    """The first page of a table that the site can do without, so that it still starts."""
    ((page,),) = rows(file, "SELECT rootpage FROM sqlite_master WHERE name = 'django_admin_log'")
    ((size,),) = rows(file, "PRAGMA page_size")
    with file.open("r+b") as database:
        database.seek((page - 1) * size)
        database.write(bytes(size))


def test_a_damaged_database_makes_no_copy_and_the_operator_learns_the_way_back(on_sqlite):
    seats = on_sqlite.seed()
    on_sqlite.query("UPDATE campaigns_user SET is_staff=1, is_superuser=1 WHERE username = 'gema'")
    good, spoiled = (on_sqlite.data / f"backups/daily-2020-01-0{day}.sqlite3" for day in (1, 2))
    on_sqlite.run("backup", good)
    sound = good.read_bytes()
    spoiled.write_bytes(sound)
    zero_a_page(spoiled)
    zero_a_page(on_sqlite.data / "destino.sqlite3")
    way_back = f'manage.py restore "{good}"'

    server = on_sqlite.serve()
    eventually(lambda: way_back in server.output)
    operator, player = (Player(server.url, seats[role]) for role in ("gm", "player"))
    for page in ("/", "/admin/"):
        assert way_back in html.unescape(operator.http.get(server.url + page).text)
    assert "restore" not in player.http.get(f"{server.url}/").text
    download = operator.post(f"{server.url}/admin/backup")
    assert (download.status_code, way_back in download.text) == (422, True)
    assert way_back in on_sqlite.refuses("backup", good)
    server.kill()

    on_sqlite.query("DELETE FROM django_migrations WHERE app = 'sessions'")
    assert way_back in on_sqlite.refuses("serve", "--port", 0), "no upgrade without a sound copy"
    assert sorted(good.parent.iterdir()) == [good, spoiled]
    assert good.read_bytes() == sound

    on_sqlite.run("restore", good)
    assert not (on_sqlite.data / damage.DAMAGED).exists()


def test_a_lost_database_does_not_become_a_new_site(on_sqlite):
    on_sqlite.seed()
    live, copy = on_sqlite.data / "destino.sqlite3", on_sqlite.folder / "copy"
    on_sqlite.run("backup", copy)
    live.write_bytes(b"")
    for command in (["serve", "--port", 0], ["migrate"], ["backup", copy]):
        assert "is empty, though its folder has been in use" in on_sqlite.refuses(*command)
    assert rows(live, "SELECT name FROM sqlite_master") == []
    on_sqlite.run("restore", copy)
    assert on_sqlite.query("SELECT name FROM campaigns_campaign") == [("The Drowned Bell",)]


@pytest.fixture
def small_database(tmp_path, settings, monkeypatch):
    settings.DATA_DIR = tmp_path
    file = tmp_path / "small.sqlite3"
    monkeypatch.setattr(copies, "database_file", lambda: file)
    rows(file, "CREATE TABLE django_admin_log (text)")
    rows(file, "CREATE TABLE django_migrations AS SELECT 'campaigns' app, '0001_initial' name")
    return file


def take_dailies(first, last):
    for day in range(first, last + 1):
        backups.take_daily(date(2030, 1, day))


def daily(day):
    return copies.folder() / f"daily-2030-01-{day:02}.sqlite3"


def empty(file):
    file.write_bytes(b"")


def empty_and_open(file):
    empty(file)
    rows(file, "PRAGMA journal_mode=WAL")


def test_seven_daily_copies_are_kept_and_no_other_copy_is_removed(small_database):
    upgrade = backups.keep_copy("before-upgrade")
    take_dailies(1, 10)
    assert sorted(copies.folder().iterdir()) == [upgrade, *map(daily, range(4, 11))]


@pytest.mark.parametrize("harm", [zero_a_page, empty, Path.unlink])
def test_harm_done_while_serving_costs_no_daily_copy(small_database, harm):
    take_dailies(1, 7)
    sound = small_database.read_bytes()
    harm(small_database)
    for day in range(8, 16):
        with pytest.raises(damage.Damaged, match=daily(7).name):
            take_dailies(day, day)
    assert sorted(copies.folder().iterdir()) == list(map(daily, range(1, 8)))
    assert daily(7).name in damage.warning()
    small_database.write_bytes(sound)
    take_dailies(16, 16)
    assert damage.warning() == ""


def test_a_spoiled_copy_is_not_one_of_the_seven(small_database):
    take_dailies(1, 7)
    for day in range(3, 8):
        zero_a_page(daily(day))
    take_dailies(8, 12)
    assert daily(1).exists()
    take_dailies(13, 15)
    assert sorted(copies.folder().iterdir()) == list(map(daily, range(9, 16)))


def test_a_folder_that_cannot_be_written_is_not_taken_for_damage(small_database):
    with pytest.raises(CommandError, match="could not be written"):
        backups.back_up(small_database / "copy")
    assert damage.warning() == ""


@pytest.mark.parametrize("loss", [empty, empty_and_open, Path.unlink])
def test_copies_alone_show_that_a_folder_was_in_use(small_database, loss):
    take_dailies(1, 3)
    empty(daily(3))
    damage.refuse_if_lost()
    loss(small_database)
    with pytest.raises(CommandError, match=f"has been in use.*{daily(2).name}"):
        damage.refuse_if_lost()


def test_a_windows_network_path_gets_an_address_that_sqlite_opens(small_database):
    on_a_share, on_a_drive = PureWindowsPath(r"\\nas\juegos\a #1"), PureWindowsPath(r"C:\a")
    assert soundness.address_of(on_a_share) == "file:////nas/juegos/a%20%231"
    assert soundness.address_of(on_a_drive) == "file:///C:/a"
    # Here `//tmp/…` is `/tmp/…`, so SQLite can be handed a path of the same form.
    address = soundness.address_of(PureWindowsPath(f"/{small_database}"))
    with closing(sqlite3.connect(f"{address}?mode=rw", uri=True)) as database:
        soundness.check(database)


def test_on_postgres_backup_and_restore_point_to_its_own_tools(on_postgres):
    assert "pg_dump" in on_postgres.refuses("backup", "copy")
    assert "pg_restore" in on_postgres.refuses("restore", "copy")
