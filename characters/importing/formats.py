"""Tell a file's format from its content, and hand it to the right reader."""

import re
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from characters.importing import values
from characters.importing.archives import read_workbook, unzip
from characters.importing.bare_names import explain_bare_names
from characters.importing.battlescribe_links import Document
from characters.importing.battlescribe_tree import ROOTS, from_json, parse_xml
from characters.importing.decoding import decode, media_types
from characters.importing.delimited import card_lines, read_delimited
from characters.importing.forum import read_forum
from characters.importing.native import parse_json, read_native
from characters.importing.reading import (
    MAX_FILE_BYTES,
    MEGABYTE,
    Reading,
    Unreadable,
    check_row_count,
    excerpt,
)

XML = re.compile(r"<(?:\?xml|!--|!DOCTYPE (?!html)|(?:\w+:)?(?:catalogue|roster|gameSystem)\b)")
JSON = re.compile(r'(?://.*\n){0,9}(?:\{\s*(?:["}]|$)|\[\s*(?:[\[{\]]|$))')
FENCED = re.compile(r"\s*```\w*\n(.*)```\s*", re.S)


def open_file(data: bytes, reading: Reading) -> Document | None:
    """Read a file's characters, or return its BattleScribe document, which may need other files."""
    if len(data) > MAX_FILE_BYTES:
        raise Unreadable(too_big())
    if "application/zip" in media_types(data):
        root = _read_zip(data, reading)
    else:
        root = _read_text(decode(data), reading)
    if root is None:
        return None
    if root.tag not in ROOTS:
        raise Unreadable(_("This XML file is not a BattleScribe catalogue or roster."))
    return Document(root)


def explain_nothing_found(reading: Reading, document: Document | None = None) -> None:
    if reading.drafts or reading.problems:
        return
    if document and document.is_system:
        message = _(
            "This is a game system file, with no characters of its own. Choose it together with "
            "a catalogue (.cat or .catz) of the same game."
        )
    else:
        message = _(
            "No characters were found. A table needs a header row with a Name column and a "
            "row under it; a sheet in text needs a line such as “Name: Ada”."
        )
    reading.report("", message)


def too_big() -> str:
    return _("The file is over the limit of %(limit)s MB.") % {"limit": MAX_FILE_BYTES // MEGABYTE}


def _read_zip(data: bytes, reading: Reading) -> Element | None:
    members = unzip(data)
    reading.work.unzipped_bytes = sum(map(len, members.values()))
    if any(name.startswith("xl/") for name in members):
        read_workbook(data, members, reading)
    elif members.keys() & {"mimetype", "[Content_Types].xml", "Index/Document.iwa"}:
        raise Unreadable(
            _("Destino cannot open this kind of document. Save it as XLSX or CSV, or paste it.")
        )
    elif len(members) == 1:
        return _read_text(decode(*members.values()), reading)
    else:
        raise Unreadable(
            _("A zip must hold exactly one file, and this one holds: %(names)s")
            % {"names": excerpt(values.visible(", ".join(members))) or "—"}
        )
    return None


def _read_text(source: str, reading: Reading) -> Element | None:
    text = values.visible(source)
    if fenced := FENCED.fullmatch(text):
        text = fenced[1]
    start = text.lstrip()
    if not start:
        raise Unreadable(_("The file is empty."))
    if XML.match(start):
        reading.work.tags = start.count("<")
        return parse_xml(start)
    if len(text) > MAX_FILE_BYTES:
        raise Unreadable(too_big())
    if JSON.match(start):
        return _read_json(start, reading)
    check_row_count(rows := text.count("\n"))
    reading.work.rows = rows
    if not read_delimited(text, reading):
        reading.work.post_length = len(text)
        read_forum(card_lines(text), reading)
    explain_bare_names(text, reading)
    return None


def _read_json(text: str, reading: Reading) -> Element | None:
    document = parse_json(text)
    for tag in ROOTS:
        if isinstance(document, dict) and isinstance(document.get(tag), dict):
            reading.work.tags = text.count("{")
            return from_json(tag, document[tag])
    read_native(document, reading)
    return None
