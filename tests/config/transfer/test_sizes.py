"""Whatever exports must import, or say that it will not."""

import gzip
import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.errors import Refused
from campaigns.models import Campaign
from config.transfer import reading, restore
from config.transfer.export import export_campaign
from tests.downloads import pieces_of

PLAIN, COMPRESSED = "export_campaign", "export_compressed_campaign"


@pytest.fixture(autouse=True)
def long_messages(table, monkeypatch):
    monkeypatch.setattr("django.utils.timezone.now", lambda now=table.campaign.created_at: now)
    for number in range(3):
        table.gm.post("say", text=f"{number} " + "The bell tolls. " * 400)


def file_of(table, route):
    return b"".join(pieces_of(table.gm.get(route)))


def imports(table, file):
    return restore.import_campaign(user=table.outsider.user, source=io.BytesIO(file))


def visit(table, route, query=""):
    return table.gm.client.get(table.gm.url(route) + query, headers={"Accept": "text/html"})


def test_a_campaign_too_large_as_json_moves_compressed(table, monkeypatch):
    monkeypatch.setattr(reading, "MAX_CAMPAIGN_BYTES", 10_000)
    plain, compressed = file_of(table, PLAIN), file_of(table, COMPRESSED)
    assert json.loads(gzip.decompress(compressed)) == json.loads(plain)
    with pytest.raises(Refused, match="over the limit"):
        imports(table, plain)
    for page in (table.gm.reads("campaign_settings"), visit(table, PLAIN).text):
        assert f'href="{table.gm.url(COMPRESSED)}"' in page

    upload = {"file": SimpleUploadedFile("renamed", compressed)}
    assert table.outsider.client.post(reverse("import_campaign"), upload).status_code == 302
    texts = [
        [entry.text for entry in each.entries.order_by("pk")] for each in Campaign.objects.all()
    ]
    assert len(texts[0]) == 3
    assert texts == [texts[0]] * 2


@pytest.mark.parametrize(
    ("limit", "measure"),
    [
        ("MAX_CAMPAIGN_BYTES", "file_bytes"),
        ("MAX_UNPACKED_BYTES", "unpacked_bytes"),
        ("MAX_CAMPAIGN_ROWS", "records"),
    ],
)
def test_the_export_warns_exactly_when_the_import_would_refuse(table, monkeypatch, limit, measure):
    file = io.BytesIO()
    size = getattr(export_campaign(member=table.gm.member, to=file, compressed=True), measure)
    monkeypatch.setattr(reading, limit, size)
    assert visit(table, COMPRESSED)["Destino-Importable"] == "yes"
    imports(table, file.getvalue())

    monkeypatch.setattr(reading, limit, size - 1)
    assert "too large to import" in visit(table, COMPRESSED).text
    with pytest.raises(Refused, match=r"over the limit|more than"):
        imports(table, file.getvalue())
    for reply in (visit(table, COMPRESSED, "?anyway"), table.gm.get(COMPRESSED)):
        assert reply["Destino-Importable"] == "no"
        assert b"".join(pieces_of(reply)) == file.getvalue()


def test_a_file_that_unpacks_past_the_limit_is_not_read_to_its_end(table, monkeypatch):
    monkeypatch.setattr(reading, "MAX_UNPACKED_BYTES", 100_000)
    with pytest.raises(Refused, match="Uncompressed, the file is over"):
        imports(table, gzip.compress(bytes(1_000_000)) + b"damage that is never reached")


def test_a_damaged_compressed_file_is_refused(table):
    file = file_of(table, COMPRESSED)
    for damaged in (
        file[:2],
        file[:-20],
        file[:40] + b"\xff" * 9 + file[49:],
        file[:-8] + bytes(8),
    ):
        with pytest.raises(Refused, match="damaged or cut short"):
            imports(table, damaged)
    assert Campaign.objects.count() == 1
