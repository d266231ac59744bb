import pytest

from tests.fight import Fight


@pytest.fixture
def fight(table, dice):
    return Fight(table, dice)
