"""Open a campaign's file, and refuse it before anything is stored if it is not a whole one."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from tempfile import TemporaryFile
from typing import IO, Any, BinaryIO

from django.utils.translation import gettext as _

from campaigns.errors import Refused
from campaigns.pacing import paced
from characters.importing.reading import MEGABYTE
from config.transfer.json_stream import JsonStream
from config.transfer.tables import CAMPAIGN, FORMAT, TABLES, VERSION

MAX_CAMPAIGN_BYTES = 200 * MEGABYTE
MAX_CAMPAIGN_ROWS = 1_000_000
HEAD_KEYS = ("format", "version", "exported_by", CAMPAIGN.key)
# A NUL or a lone surrogate, as `json.dumps` writes them. PostgreSQL stores neither.
UNSTORABLE = re.compile(r"(?<!\\)(?:\\\\)*\\u0000|[\ud800-\udfff]")


@dataclass(slots=True)
class CampaignFile:
    head: dict[str, Any] = field(default_factory=dict)
    spools: dict[str, IO[str]] = field(default_factory=dict)
    """Each table's rows, on disk, so that they can be read in any order."""

    def rows(self, key: str) -> Iterator[Any]:
        self.spools[key].seek(0)
        return paced(map(json.loads, self.spools[key]))


def refusal(message: str) -> Refused:
    return Refused(message, field="file")


@contextmanager
def opened(source: BinaryIO) -> Iterator[CampaignFile]:
    size = source.seek(0, io.SEEK_END)
    if size > MAX_CAMPAIGN_BYTES:
        limit = {"limit": MAX_CAMPAIGN_BYTES // MEGABYTE}
        raise refusal(_("The file is over the limit of %(limit)s MB.") % limit)
    source.seek(0)
    with ExitStack() as stack:
        file = CampaignFile()
        for table in TABLES:
            spool = TemporaryFile("w+", encoding="utf-8", newline="\n")  # noqa: SIM115
            file.spools[table.key] = stack.enter_context(spool)
        try:
            _spool(JsonStream(io.TextIOWrapper(source, encoding="utf-8-sig")), file)
        except ValueError as error:
            _check_head(file.head)
            raise refusal(_("This file is damaged or cut short. Export it again.")) from error
        _check_head(file.head)
        yield file


def _spool(stream: JsonStream, file: CampaignFile) -> None:
    for count, (key, value) in enumerate(paced(stream.items())):
        if count > MAX_CAMPAIGN_ROWS:
            limit = {"limit": MAX_CAMPAIGN_ROWS}
            raise refusal(_("This campaign has more than %(limit)s records.") % limit)
        line = json.dumps(value, ensure_ascii=False, allow_nan=False)
        if UNSTORABLE.search(line):
            raise ValueError("Text that cannot be stored")
        if key in file.spools:
            file.spools[key].write(f"{line}\n")
        elif key in HEAD_KEYS:
            file.head[key] = value


def _check_head(head: dict[str, Any]) -> None:
    if head.get("format") != FORMAT:
        raise refusal(
            _(
                "This is not a campaign exported from Destino. "
                "To bring in characters, open a campaign and import them there."
            )
        )
    if head.get("version") != VERSION:
        raise refusal(
            _("This file is in format %(found)s, and this Destino reads format %(own)s.")
            % {"found": str(head.get("version"))[:20], "own": VERSION}
        )
