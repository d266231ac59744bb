from collections import Counter

import pytest
from django.utils import translation

from characters.abilities import abilities_of, weapon_abilities
from characters.examples import add_examples


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_example_gangs_show_off_the_common_abilities(table, language):
    with translation.override(language):
        cast = [each for each in add_examples(member=table.gm.member) if each.gang]
    read = [abilities_of(each) for each in cast]
    mages = [each for each in cast if "mage" in dict(abilities_of(each).held)]
    read += [weapon_abilities(weapon) for each in cast for weapon in each.weapons.all()]

    common = {"parry", "fear", "brave", "first_strike", "poisoned", "stun", "blast"}
    assert {held.key for each in read for held in each.held} >= common | {"water_creature"}
    assert [reminder for each in read for reminder in each.reminders] == ["Companion (Leader)"]
    assert list(Counter(each.gang for each in cast).values()) == [3, 3]
    assert len({mage.gang for mage in mages}) == 2
    assert {each.base for each in cast} == {30, 50}
    assert all(each.cost and each.keywords for each in cast)
