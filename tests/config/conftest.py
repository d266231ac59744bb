import os

import pytest

from tests.config.installation import Installation
from tests.needs import need
from tests.postgres import Postgres, create_database, find_programs


@pytest.fixture
def on_sqlite(tmp_path):
    with Installation(tmp_path / "sqlite") as installation:
        yield installation


@pytest.fixture
def destino(tmp_path):
    """An installation on the kind of database that the suite is running on."""
    url = os.environ.get("DATABASE_URL")
    with Installation(tmp_path, DATABASE_URL=create_database(url) if url else "") as installation:
        yield installation


@pytest.fixture(scope="module")
def postgres():
    """A server of the module's own, which a test may stop and start."""
    need(find_programs(), "PostgreSQL (its initdb)")
    with Postgres() as server:
        yield server


@pytest.fixture
def on_postgres(postgres, tmp_path):
    url = create_database(postgres.url)
    with Installation(tmp_path / "postgres", DATABASE_URL=url) as installation:
        yield installation
