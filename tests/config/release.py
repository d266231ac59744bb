"""`make fixtures` keeps what this version stores and promises, so that later ones are held to it.

Run it once for each release, when its migrations are final, and commit the new folder.
"""

import gzip
import json
import sys
import tempfile
import tomllib
from pathlib import Path

from tests.config.installation import ROOT, Installation, Player
from tests.promises.listing import as_text, promises

RELEASES = ROOT / "tests/data/releases"
VERSIONS = sorted({"1.0.0", *(folder.name for folder in RELEASES.glob("*.*"))})
EXPORTS = ("campaign.json", "characters.json", "characters.csv")
SIGN_IN = """
from django.test import Client
browser = Client()
browser.force_login(User.objects.get(username={username!r}))
print(browser.cookies["sessionid"].value)
"""
# A later version that renames a column changes these queries, and never the answers.
FACTS = {
    "entries": "SELECT kind, visibility, speaker, text, number FROM campaigns_logentry",
    "rolls": "SELECT ruleset, character_name, CAST(faces AS text), outcome FROM rolls_roll",
    "characters": "SELECT name, conviction, life_left, will_left FROM characters_character",
    "karma": "SELECT amount, cause, reason FROM campaigns_karmaentry",
}


def facts_in(destino):
    return {name: sorted(map(repr, destino.query(sql))) for name, sql in FACTS.items()}


def signed_in(destino, url, campaign, username):
    script = SIGN_IN.format(username=username)
    session = destino.run("shell", "--verbosity", 0, "--command", script).strip()
    return Player(url, {"campaign": campaign, "session": session, "character": ""})


def record(destino, folder):
    demo = json.loads(destino.run("demo", "--json"))
    names = [user["username"] for user in demo["users"]]
    destino.run("backup", "copy")
    gm = signed_in(destino, destino.serve().url, demo["campaign"], names[0])
    exports = {name: gm.http.get(f"export/{name}").raise_for_status() for name in EXPORTS}
    known = {"campaign": demo["campaign"], "usernames": names, "facts": facts_in(destino)}
    folder.mkdir(parents=True)
    (folder / "destino.sqlite3.gz").write_bytes(
        gzip.compress((destino.folder / "copy").read_bytes())
    )
    for name, export in exports.items():
        (folder / name).write_bytes(export.content)
    (folder / "known.json").write_text(json.dumps(known, indent=1) + "\n")
    (folder / "promises.json").write_text(as_text(promises(folder, with_imports=False)))


if __name__ == "__main__":
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    if (RELEASES / version).exists():
        sys.exit(f"{RELEASES / version} is there already, and a release's files never change.")
    with tempfile.TemporaryDirectory() as scratch, Installation(Path(scratch)) as installation:
        record(installation, RELEASES / version)
    print(f"Commit {RELEASES / version}")
