"""What each released version stored still opens. `tests.config.release` made the files."""

import gzip
import json

import pytest

from tests.config.release import RELEASES, VERSIONS, facts_in, signed_in


def known_of(version):
    return json.loads((RELEASES / version / "known.json").read_text())


def read_everything_and_play_on(destino, gm):
    entries = [f"log/{pk}/" for (pk,) in destino.query("SELECT id FROM campaigns_logentry")]
    sheets = [f"characters/{pk}/" for (pk,) in destino.query("SELECT id FROM characters_character")]
    assert entries
    assert sheets
    for page in ["", "gm/", "statistics/", "export/log.md", *entries, *sheets]:
        reply = gm.http.get(page, follow_redirects=True)  # A call that waits leads to the table.
        assert reply.status_code == 200, page
        assert reply.url.path.startswith(gm.http.base_url.path)
    gm.rolls("years later")
    assert destino.labels()[-1] == "years later"


@pytest.mark.parametrize("version", VERSIONS)
def test_its_database_opens_with_nothing_changed(destino, version):
    known, backup = known_of(version), destino.folder / "backup"
    backup.write_bytes(gzip.decompress((RELEASES / version / "destino.sqlite3.gz").read_bytes()))
    destino.run("copy_from_sqlite" if destino.env["DATABASE_URL"] else "restore", backup)
    url = destino.serve().url
    assert facts_in(destino) == known["facts"]
    gm, player = (signed_in(destino, url, known["campaign"], n) for n in known["usernames"][:2])
    assert player.http.get("").status_code == 200
    read_everything_and_play_on(destino, gm)


@pytest.mark.parametrize("version", VERSIONS)
def test_its_campaign_export_imports_whole(destino, version):
    url = destino.serve().url
    destino.run("shell", "--command", "User.objects.create_user('gema')")
    gm = signed_in(destino, url, 1, "gema")
    export = (RELEASES / version / "campaign.json").read_bytes()
    assert gm.http.post(f"{url}/import/", files={"file": export}).is_redirect
    assert facts_in(destino) == known_of(version)["facts"]
    read_everything_and_play_on(destino, gm)
