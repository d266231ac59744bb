"""A real PostgreSQL in a temporary folder. `python -m tests.postgres COMMAND` runs with one."""

import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg

from tests.needs import free_port


def find_programs():
    """Debian keeps the server's programs off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    initdb = shutil.which("initdb") or next(iter(debian), None)
    return initdb and Path(initdb).resolve().parent


def create_database(url):
    """The address of a new, empty database on the same server."""
    name = f"destino_{secrets.token_hex(4)}"
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    return f"{url.rpartition('/')[0]}/{name}"


class Postgres:
    def __init__(self, durable=False):
        self.programs = find_programs()
        self.port = free_port()
        self.url = f"postgres://destino@127.0.0.1:{self.port}/postgres"
        self.fsync = "on" if durable else "off"
        # PostgreSQL will not run as root.
        self.user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="destino-postgres-"))
        if self.user:
            shutil.chown(self.folder, self.user)
        locale = "C.UTF-8" if sys.platform == "linux" else "en_US.UTF-8"
        self._run("initdb", "-U", "destino", "-A", "trust", "-E", "UTF8", "-N", "--locale", locale)
        self.start()
        return self

    def __exit__(self, *error):
        if (self.folder / "data/postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c fsync={self.fsync}"
        self._run("pg_ctl", "start", "--wait", "--log", "log", "--options", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode", "fast")

    def _run(self, program, *arguments):
        command = [self.programs / program, "--pgdata", "data", *arguments]
        subprocess.run(
            command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL
        )


if __name__ == "__main__":
    if not find_programs():
        sys.exit("No PostgreSQL was found: install it, or put its initdb on the PATH.")
    with Postgres() as postgres:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": postgres.url}))
