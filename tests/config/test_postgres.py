import json
import signal
import sys
from contextlib import ExitStack

from tests.config.installation import ROOT, Installation, Player, eventually

# The sweep would hide a broken LISTEN, by delivering everything a little later.
WITHOUT_THE_SWEEP = """
import sys
sys.path.insert(0, {root!r})
import os, django
os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()
from campaigns.live import hub
hub.SWEEP_SECONDS = 3600
if __name__ == "__main__":
    from config.cli import main
    main()
"""


def without_the_sweep(destino):
    script = destino.folder / "notifications_only.py"
    script.write_text(WITHOUT_THE_SWEEP.format(root=str(ROOT)))
    destino.program = [sys.executable, script]


def test_servers_that_start_together_migrate_once_and_share_every_roll(on_postgres):
    without_the_sweep(on_postgres)
    servers = [on_postgres.launch("serve", "--port", 0) for _ in range(2)]
    first, second = (server.ready() for server in servers)
    applied = on_postgres.query("SELECT app, name FROM django_migrations")
    assert len(applied) == len(set(applied))

    seats = on_postgres.seed()
    gm, player = Player(first.url, seats["gm"]), Player(second.url, seats["player"])
    with gm.listening() as at_first, player.listening() as at_second:
        for number in range(6):
            (gm, player)[number % 2].rolls(f"roll {number}")
        for stream in (at_first, at_second):
            stream.until("roll 5")
            assert stream.labels() == [f"roll {number}" for number in range(6)]


def test_every_worker_delivers_every_roll_and_all_stop_together(on_postgres):
    without_the_sweep(on_postgres)
    seats = on_postgres.seed()
    server = on_postgres.serve("--workers", 2)
    player = Player(server.url, seats["player"])

    def workers_with_a_stream():
        return [
            worker
            for worker in server.process.children()
            for link in worker.net_connections()
            if link.raddr and link.laddr.port == int(server.port)
        ]

    listeners = "SELECT pid FROM pg_stat_activity WHERE query LIKE 'LISTEN%'"
    eventually(lambda: len(on_postgres.query(f"{listeners} AND datname = current_database()")) == 2)
    with ExitStack() as open_streams:
        streams = [open_streams.enter_context(player.listening())]
        # With the first worker held still, the other must take the next stream.
        (busy,) = set(workers_with_a_stream())
        busy.suspend()
        streams.append(open_streams.enter_context(player.listening()))
        busy.resume()
        assert len(set(workers_with_a_stream())) == 2
        player.rolls("for everyone")
        for stream in streams:
            stream.until("for everyone")
        workers = workers_with_a_stream()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(20) == 0
    assert not any(worker.is_running() for worker in workers)


def test_open_tables_come_through_a_restart_of_the_database(on_postgres, postgres):
    without_the_sweep(on_postgres)
    seats = on_postgres.seed()
    first, second = on_postgres.serve(), on_postgres.serve()
    player = Player(second.url, seats["player"])
    with Player(first.url, seats["gm"]).listening() as stream:
        player.rolls("before")
        stream.until("before")
        postgres.stop()
        try:
            assert first.get("/healthz").status_code == 503
            refusal = player.tries("meanwhile")
            assert refusal.status_code == 503
            assert "database is not answering" in refusal.text
        finally:
            postgres.start()
        eventually(lambda: all(s.get("/healthz").status_code == 200 for s in (first, second)))
        player.rolls("after")
        stream.until("after")
    assert stream.labels() == ["before", "after"]


def test_a_database_that_is_not_there_gets_one_sentence_without_the_password(tmp_path, postgres):
    url = f"postgres://destino:hunter2@127.0.0.1:{postgres.port}/misspelt"
    sentence = Installation(tmp_path, DATABASE_URL=url).refuses("serve", "--port", 0)
    assert "cannot use the database in DATABASE_URL" in sentence
    assert '"misspelt" does not exist' in sentence
    assert "hunter2" not in sentence


def test_a_group_moves_from_sqlite_with_everything_and_plays_on(on_sqlite, on_postgres):
    on_sqlite.env["DESTINO_SECRET_KEY"] = on_postgres.env["DESTINO_SECRET_KEY"] = "k" * 50
    seats = on_sqlite.seed()
    player = Player(on_sqlite.serve().url, seats["player"])
    player.rolls("¡ñandú! \\N\t🎲", wager=1)
    copy = on_sqlite.folder / "copy"
    on_sqlite.run("backup", copy)
    on_postgres.run("copy_from_sqlite", copy)

    def everything(destino):
        return sorted(destino.run("dumpdata", "--all", "--format", "jsonl").splitlines())

    assert [json.loads(row) for row in everything(on_postgres)] == [
        json.loads(row) for row in everything(on_sqlite)
    ]
    Player(on_postgres.serve().url, seats["player"]).rolls("moved")
    assert on_postgres.labels() == [*on_sqlite.labels(), "moved"]
    assert "already in use" in on_postgres.refuses("copy_from_sqlite", copy)
