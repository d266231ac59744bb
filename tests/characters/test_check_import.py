import json

import pytest
from django.core.management import CommandError, call_command

from tests.characters.importing.samples import FOLDER


def test_it_prints_the_fixed_keys_as_json_without_a_database(capsys):
    call_command("check_import", FOLDER / "catalogue_old.cat", "--json")
    printed = json.loads(capsys.readouterr().out)
    (warden,) = printed["characters"]
    stats = {"move": 3, "dexterity": 3, "attack": 4, "protection": 5, "mind": 1}
    points = {"actions": 2, "life": 15, "will": 0, "command": 0}
    clapper = {"name": "Clapper", "range": 0, "evasion": 1, "damage": 2, "penetration": -2}
    clapper["abilities"] = ""
    points |= {"base": 40, "cost": 0, "keywords": []}
    expected = (
        {"name": "Bell Warden", "ruleset": "carnevale", "weapons": [clapper]} | stats | points
    )
    assert {key: warden[key] for key in expected} == expected
    assert printed["problems"] == []


def test_it_describes_a_sheet_in_words(capsys):
    call_command("check_import", FOLDER / "ficha.txt")
    assert "Primary skills: Atletismo 3 · Sigilo 2" in capsys.readouterr().out


@pytest.mark.parametrize(("name", "cause"), [("empty", "is empty"), ("absent", "cannot be opened")])
def test_it_fails_with_the_cause_when_nothing_can_be_read(tmp_path, capsys, name, cause):
    (tmp_path / "empty").touch()
    with pytest.raises(CommandError) as failure:
        call_command("check_import", tmp_path / name, "--json")
    assert failure.value.returncode == 1
    assert cause in json.loads(capsys.readouterr().out)["problems"][0]["message"]


def test_it_reads_several_files_and_names_the_one_that_cannot_be_opened(tmp_path, capsys):
    files = [FOLDER / "ficha.txt", tmp_path / "absent.gst", FOLDER / "catalogue_old.cat"]
    call_command("check_import", *files, "--json")
    printed = json.loads(capsys.readouterr().out)
    assert [sheet["name"] for sheet in printed["characters"]] == ["Maite Urrutia", "Bell Warden"]
    assert [problem["where"] for problem in printed["problems"]] == ["absent.gst"]
