"""Open a campaign's file, and refuse it before anything is stored if it is not a whole one."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from tempfile import TemporaryFile
from typing import IO, Any, BinaryIO, cast

from django.utils.translation import gettext as _

from campaigns.errors import Refused
from campaigns.formats import UnknownVersion, current_version, steps_from
from campaigns.pacing import paced
from characters.importing.reading import MEGABYTE
from config.transfer.json_stream import JsonStream
from config.transfer.tables import CAMPAIGN, FORMAT, TABLES, UPGRADES, Upgrade

MAX_CAMPAIGN_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 2000 * MEGABYTE
MAX_CAMPAIGN_ROWS = 5_000_000
GZIP_MAGIC = b"\x1f\x8b"
HEAD_KEYS = ("format", "version", "exported_by", CAMPAIGN.key)
# A NUL or a lone surrogate, as `json.dumps` writes them. PostgreSQL stores neither.
UNSTORABLE = re.compile(r"(?<!\\)(?:\\\\)*\\u0000|[\ud800-\udfff]")


@dataclass(frozen=True)
class Size:
    """A campaign's file, measured as an import will measure it."""

    file_bytes: int
    unpacked_bytes: int
    records: int

    @property
    def can_be_imported(self) -> bool:
        return (
            self.file_bytes <= MAX_CAMPAIGN_BYTES
            and self.unpacked_bytes <= MAX_UNPACKED_BYTES
            and self.records <= MAX_CAMPAIGN_ROWS
        )


@dataclass(slots=True)
class CampaignFile:
    head: dict[str, Any] = field(default_factory=dict)
    spools: dict[str, IO[str]] = field(default_factory=dict)
    """Each table's rows, on disk, so that they can be read in any order."""
    upgrades: Sequence[Upgrade] = ()
    """Those that the file's version lacks. Rows take them as they are read."""

    def campaign_row(self) -> Any:
        return self._upgraded(CAMPAIGN.key, self.head.get(CAMPAIGN.key))

    def rows(self, key: str) -> Iterator[Any]:
        self.spools[key].seek(0)
        return paced(self._upgraded(key, json.loads(line)) for line in self.spools[key])

    def _upgraded(self, key: str, row: Any) -> Any:
        try:
            for upgrade in self.upgrades:
                if key in upgrade:
                    row = upgrade[key](row)
        # A step sees the row before anything has checked it.
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise _damaged_file() from error
        return row


def refusal(message: str) -> Refused:
    return Refused(message, field="file")


def _damaged_file() -> Refused:
    return refusal(_("This file is damaged or cut short. Export it again."))


@contextmanager
def opened(source: BinaryIO) -> Iterator[CampaignFile]:
    size = source.seek(0, io.SEEK_END)
    if size > MAX_CAMPAIGN_BYTES:
        limit = {"limit": MAX_CAMPAIGN_BYTES // MEGABYTE}
        raise refusal(_("The file is over the limit of %(limit)s MB.") % limit)
    source = _unpacked(source)
    with ExitStack() as stack:
        file = CampaignFile()
        for table in TABLES:
            spool = TemporaryFile("w+", encoding="utf-8", newline="\n")  # noqa: SIM115
            file.spools[table.key] = stack.enter_context(spool)
        try:
            _spool(JsonStream(io.TextIOWrapper(source, encoding="utf-8-sig")), file)
        except ValueError as error:
            _upgrades_for(file.head)  # A file of another kind or version is not a damaged one.
            raise _damaged_file() from error
        file.upgrades = _upgrades_for(file.head)
        yield file


def _unpacked(source: BinaryIO) -> BinaryIO:
    """A small file can unpack to any size, so it is measured before any of it is kept."""
    source.seek(0)
    is_compressed = source.read(len(GZIP_MAGIC)) == GZIP_MAGIC
    source.seek(0)
    if not is_compressed:
        return source
    unpacked = gzip.GzipFile(fileobj=source, mode="rb")
    try:
        size = unpacked.seek(MAX_UNPACKED_BYTES + 1)  # It stops at the end, and keeps nothing.
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise _damaged_file() from error
    if size > MAX_UNPACKED_BYTES:
        limit = {"limit": MAX_UNPACKED_BYTES // MEGABYTE}
        raise refusal(_("Uncompressed, the file is over the limit of %(limit)s MB.") % limit)
    unpacked.seek(0)
    return cast(BinaryIO, unpacked)


def _spool(stream: JsonStream, file: CampaignFile) -> None:
    for count, (key, value) in enumerate(paced(stream.items()), start=1):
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


def _upgrades_for(head: dict[str, Any]) -> Sequence[Upgrade]:
    if head.get("format") != FORMAT:
        raise refusal(
            _(
                "This is not a campaign exported from Destino. "
                "To bring in characters, open a campaign and import them there."
            )
        )
    try:
        return steps_from(head.get("version"), UPGRADES)
    except UnknownVersion as error:
        raise refusal(
            _("This file is in format %(found)s, and this Destino reads format %(own)s.")
            % {"found": str(head.get("version"))[:20], "own": current_version(UPGRADES)}
        ) from error
