import json
import subprocess
import sys
import time

from tests.config.installation import ROOT, Installation

SETTINGS = {"DJANGO_SETTINGS_MODULE": "tests.bench.settings", "PYTHONPATH": str(ROOT)}


class Site(Installation):
    """A server with `tables` of five, and a `main` table of six whose log has `entries`."""

    def __init__(self, folder, database_url, *, tables, entries):
        settings = SETTINGS | {"DATABASE_URL": database_url, "DESTINO_RATE_LIMITS": "off"}
        super().__init__(folder, [sys.executable, "-m", "django"], **settings)
        command = [sys.executable, "-m", "tests.bench.seed", str(tables), str(entries)]
        self.seeding = subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE)

    def open(self):
        seeded = json.loads(self.seeding.communicate()[0])
        self.tables, self.main, self.middle = seeded["tables"], seeded["main"], seeded["middle"]
        if self.env["DATABASE_URL"]:
            self.query("ANALYZE")  # As PostgreSQL would have by itself, over the years.
        self.server = self.serve()

    def __exit__(self, *error):
        super().__exit__(*error)
        for server in self.servers:
            if complaints := server.output.partition("Ctrl-C to stop.\n")[2]:
                print(f"\nThe server logged, ending with:\n{complaints[-3000:]}")

    def links(self):
        """How many connections the server has to its database."""
        if self.env["DATABASE_URL"]:
            here = "SELECT pid FROM pg_stat_activity WHERE datname = current_database()"
            return len(self.query(here)) - 1
        return sum(file.path.endswith(".sqlite3-wal") for file in self.server.process.open_files())


def start_up(installation):
    """Seconds until it has served a page, and its memory then."""
    started = time.perf_counter()
    server = installation.serve()
    assert server.get("/accounts/login/").status_code == 200
    seconds = time.perf_counter() - started
    time.sleep(1)
    memory = server.process.memory_info().rss
    server.kill()
    return seconds, memory
