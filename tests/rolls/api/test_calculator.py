import json
from pathlib import Path

import pytest

from campaigns import limits
from tests.api import Bot, blamed

pytestmark = pytest.mark.django_db

BASIC = {"ruleset": "carnevale", "kind": "basic"}
NARRATIVE = {"ruleset": "narrative"}


def cases(name):
    lines = (Path(__file__).parents[2] / f"data/cases/{name}.jsonl").read_text("utf-8").splitlines()
    return [(name, json.loads(line)) for line in lines]


@pytest.mark.parametrize(("path", "case"), cases("resolve") + cases("odds") + cases("matchup"))
def test_a_worked_example_gets_exactly_its_answer(path, case):
    assert Bot().post(path, case["input"]).json() == case["expect"]


def test_n14_an_extended_action_gets_its_chance_of_finishing():
    question = NARRATIVE | {"dice": 1, "extended": {"needed": 2, "max_rolls": 3}}
    assert Bot().post("odds", question).json()["finish"] == "1/2"


def test_c23_no_damage_costs_no_life_even_on_a_fumble():
    asked = BASIC | {"kind": "protection", "damage": 0}
    assert Bot().post("resolve", asked | {"faces": [1]}).json()["damage"] == 0
    assert Bot().post("odds", asked | {"dice": 1}).json()["life_lost"] == {"0": "1"}


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("odds", NARRATIVE | {"dice": True}, ["dice"]),
        ("odds", NARRATIVE | {"dice": "5"}, ["dice"]),
        ("odds", NARRATIVE | {"dice": 5.5}, ["dice"]),
        ("odds", NARRATIVE | {"dice": 1_000_000}, ["dice"]),
        ("odds", NARRATIVE | {"dice": 10**40}, ["dice"]),
        ("odds", NARRATIVE | {"dice": 0}, ["dice"]),
        ("odds", NARRATIVE, ["dice"]),
        ("odds", NARRATIVE | {"dice": 5, "primary": 1}, ["primary"]),
        ("odds", NARRATIVE | {"dice": 5, "difficulty": 11}, ["difficulty"]),
        ("odds", NARRATIVE | {"dice": 2, "wager": 3}, ["wager"]),
        ("odds", NARRATIVE | {"dice": 5, "luck": 1}, ["luck"]),
        ("odds", NARRATIVE | {"dice": 5, "attack": 1}, ["attack"]),
        ("odds", NARRATIVE | {"dice": 5, "house_rules": {"karma": 2}}, ["house_rules", "karma"]),
        ("odds", BASIC | {"dice": 11}, ["dice"]),
        ("odds", BASIC | {"dice": 3, "target": 21}, ["target"]),
        ("odds", BASIC | {"dice": 3, "damage": 2}, ["damage"]),
        ("odds", BASIC | {"dice": 3, "kind": "opposed"}, ["against_dice"]),
        ("odds", BASIC | {"dice": 3, "kind": "duel"}, ["kind"]),
        ("odds", {"ruleset": "carnevale", "dice": 3}, ["kind"]),
        ("odds", {"ruleset": ["narrative"], "dice": 3}, ["ruleset"]),
        ("odds", {"dice": 3}, ["ruleset"]),
        ("resolve", BASIC | {"faces": [3, 11]}, ["faces", 1]),
        ("resolve", BASIC | {"faces": [3], "rerolls": 1}, ["rerolls"]),
        ("resolve", NARRATIVE | {"faces": []}, ["faces"]),
        ("resolve", NARRATIVE | {"faces": [5] * 100_000}, ["faces"]),
    ],
)
def test_bad_input_names_its_field(path, body, field):
    assert blamed(Bot().post(path, body)) == ["body", *field]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"null",
        b"[]",
        b'"narrative"',
        b"\xff\xfe\x00",
        b"[" * 100_000,
        b'{"dice": ' + b"9" * 5000 + b"}",
        b'{"ruleset": "narrative", "dice": NaN}',
        b'{"ruleset": "\\ud800", "dice": 1}',
        b'{"ruleset": "narrative", "dice": 1, "\\ud800\\u0000": 1}',
    ],
    ids=lambda body: repr(body[:40]),
)
def test_a_body_that_is_no_question_is_bad_input(body):
    assert blamed(Bot().post("odds", body))[0] == "body"


def test_a_flood_of_unknown_fields_gets_a_short_answer():
    body = NARRATIVE | {"dice": 1} | {f"field{n}": n for n in range(1000)}
    assert len(Bot().post("odds", body).json()["detail"]) == 20


def test_too_many_questions_are_told_when_to_come_back(monkeypatch, settings):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "ODDS", limits.Rate("odds", 1, 60))
    assert Bot().post("odds", NARRATIVE | {"dice": 1}).status_code == 200
    refused = Bot().post("resolve", NARRATIVE | {"faces": [1]})
    assert refused.status_code == 429
    assert 0 < int(refused["Retry-After"]) <= 60
