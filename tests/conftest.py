import pytest
from django.utils import translation

from tests.cast import ScriptedDice, Table
from tests.evening import Evening


@pytest.fixture
def table(db):
    return Table()


@pytest.fixture
def dice(monkeypatch):
    scripted = ScriptedDice()
    monkeypatch.setattr("rolls.dice.one_face", scripted)
    return scripted


@pytest.fixture
def evening(table, dice, settings):
    settings.RATE_LIMITS = False
    return Evening(table, dice)


@pytest.fixture(autouse=True)
def _english():
    # A request in Spanish leaves its language active on the test's thread.
    translation.activate("en")


@pytest.fixture
def server(transactional_db):
    from tests.live_server import LiveServer

    live = LiveServer()
    live.start()
    yield live
    live.stop()
