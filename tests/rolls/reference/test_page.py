import re
from dataclasses import replace

import pytest

from rolls.engine.abilities.table import ABILITIES
from rolls.engine.named_actions import CHOSEN_ACTIONS, NAMED_ACTIONS
from rolls.reference.abilities import WORDINGS, Wording
from tests.cast import text_of

pytestmark = pytest.mark.django_db


def panels(html):
    _, *parts = re.split(r'<div class="panel rule" id="(\w+)">', html)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def test_the_index_leads_to_every_ability_and_action(client):
    html = client.get("/rules/").text
    links = set(re.findall(r'href="#([\w-]+)"', html))
    assert links >= {f"ability-{key}" for key in ABILITIES}
    assert links >= {NAMED_ACTIONS[key].rule for key in CHOSEN_ACTIONS}
    assert all(html.count(f' id="{link}"') == 1 for link in links)


def test_an_ability_stands_under_its_rule_in_the_readers_language(client):
    english = panels(client.get("/rules/").text)
    spanish = panels(client.get("/rules/", headers={"Accept-Language": "es"}).text)
    assert "Parry (X) Makes an attacker in base contact re-roll up to X" in text_of(english["C35"])
    assert "Parry (X) Obliga a quien le ataca" in text_of(spanish["C35"])
    assert "Pifia Pierdes 2 de Vida." in text_of(spanish["C48"])


@pytest.mark.parametrize(("rule", "listed_under"), [("C35", "C35"), ("C999", "C29")])
def test_a_new_entry_of_the_table_appears_by_itself(client, monkeypatch, rule, listed_under):
    monkeypatch.setitem(ABILITIES, "feint", replace(ABILITIES["parry"], name="Feint", rule=rule))
    monkeypatch.setitem(WORDINGS, "feint", Wording("Spoils %(x)s dice.", ruling="Once."))
    html = client.get("/rules/").text
    assert 'href="#ability-feint"' in html
    assert "Feint (X) Spoils X dice. Our ruling Once." in text_of(panels(html)[listed_under])
