import pytest

from campaigns.formats import UnknownVersion, stamped, upgraded

STEPS = (
    lambda old: {"dice": old["pool"]},
    lambda old: old | {"dice": [old["dice"]]},
)


@pytest.mark.parametrize(
    "stored", [{"pool": 4}, {"v": 1, "pool": 4}, {"v": 2, "dice": 4}, {"v": 3, "dice": [4]}]
)
def test_each_version_takes_the_steps_that_it_lacks_in_order(stored):
    assert upgraded(stored, STEPS) == {"v": 3, "dice": [4]}


def test_what_is_written_today_takes_no_step():
    stored = stamped({"dice": [4]}, STEPS, key="version")
    assert upgraded(stored, STEPS, key="version") == {"version": 3, "dice": [4]}


@pytest.mark.parametrize("version", [4, 0, -1, "1", 1.5, True, None, [1]])
def test_an_unknown_version_is_refused(version):
    with pytest.raises(UnknownVersion, match="reads up to 3"):
        upgraded({"v": version, "pool": 4}, STEPS)
