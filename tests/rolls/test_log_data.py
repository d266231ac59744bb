import json
from pathlib import Path
from types import SimpleNamespace

from django.conf import settings

from rolls.log_data import NOTICES, RollData, notice_of
from rolls.models.call import CallData

RELEASED = json.loads((Path(__file__).parents[1] / "data/releases/1.0.0/campaign.json").read_text())
READERS = {"roll": RollData.of, "call": CallData.of, "notice": notice_of}


def test_what_a_release_stored_is_read_and_written_back_key_for_key():
    entries = [SimpleNamespace(**row) for row in RELEASED["entries"] if row["kind"] in READERS]
    assert {entry.kind for entry in entries} >= {"roll", "call"}
    for entry in entries:
        assert READERS[entry.kind](entry).stored() == entry.data


def test_every_notice_has_its_wording():
    templates = (settings.ASSETS_DIR / "templates/cards/notices").iterdir()
    assert {path.stem for path in templates} == set(NOTICES)
