import sqlite3
from contextlib import closing

import pytest
from django.db.utils import ConnectionHandler

from config import environment


@pytest.fixture
def database(tmp_path, monkeypatch, django_db_blocker):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    with django_db_blocker.unblock():
        database = ConnectionHandler({"default": environment.database(tmp_path)})["default"]
        database.cursor().execute("CREATE TABLE dice AS VALUES (1), (2), (3)")
        yield database
        database.close()


def count(database):
    return database.cursor().execute("SELECT COUNT(*) FROM dice").fetchone()[0]


def test_a_reused_connection_sees_what_was_written_meanwhile(database):
    first = database.connection
    half_read = database.cursor().execute("SELECT * FROM dice")
    assert half_read.fetchone() == (1,)
    database.close()
    with closing(sqlite3.connect(database.settings_dict["NAME"], isolation_level=None)) as other:
        other.execute("INSERT INTO dice VALUES (4)")
    assert count(database) == 4
    assert database.connection is first


def test_a_connection_left_in_a_transaction_is_not_reused(database):
    database.cursor().execute("BEGIN")
    database.cursor().execute("DELETE FROM dice")
    database.close()
    assert count(database) == 3
