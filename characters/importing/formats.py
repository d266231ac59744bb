"""Tell a file's format from its content, and hand it to the right reader."""

import re

from django.utils.translation import gettext as _

from characters.importing import values
from characters.importing.archives import read_workbook, unzip
from characters.importing.battlescribe import read_battlescribe
from characters.importing.battlescribe_tree import ROOTS, from_json, parse_xml
from characters.importing.decoding import decode, media_types
from characters.importing.delimited import card_lines, read_delimited
from characters.importing.forum import read_forum
from characters.importing.native import parse_json, read_native
from characters.importing.reading import (
    MAX_FILE_BYTES,
    MEGABYTE,
    Reading,
    Remark,
    Unreadable,
    check_row_count,
    excerpt,
)

XML = re.compile(r"<(?:\?xml|!--|!DOCTYPE (?!html)|(?:\w+:)?(?:catalogue|roster|gameSystem)\b)")
JSON = re.compile(r'(?://.*\n){0,9}(?:\{\s*(?:["}]|$)|\[\s*(?:[\[{\]]|$))')
FENCED = re.compile(r"\s*```\w*\n(.*)```\s*", re.S)


def read_file(data: bytes) -> Reading:
    """Every character in a file. With no drafts, the problems say why."""
    reading = Reading()
    try:
        if len(data) > MAX_FILE_BYTES:
            raise Unreadable(too_big())
        if "application/zip" in media_types(data):
            _read_zip(data, reading)
        else:
            _read_text(decode(data), reading)
    except Unreadable as error:
        return Reading(problems=[Remark("", str(error))])
    if not reading.drafts and not reading.problems:
        reading.report(
            "",
            _(
                "No characters were found. A table needs a header row with a Name column and a "
                "row under it; a sheet in text needs a line such as “Name: Ada”."
            ),
        )
    return reading


def too_big() -> str:
    return _("The file is over the limit of %(limit)s MB.") % {"limit": MAX_FILE_BYTES // MEGABYTE}


def _read_zip(data: bytes, reading: Reading) -> None:
    members = unzip(data)
    if any(name.startswith("xl/") for name in members):
        read_workbook(data, members, reading)
    elif members.keys() & {"mimetype", "[Content_Types].xml", "Index/Document.iwa"}:
        raise Unreadable(
            _("Destino cannot open this kind of document. Save it as XLSX or CSV, or paste it.")
        )
    elif len(members) == 1:
        _read_text(decode(*members.values()), reading)
    else:
        raise Unreadable(
            _("A zip must hold exactly one file, and this one holds: %(names)s")
            % {"names": excerpt(values.visible(", ".join(members))) or "—"}
        )


def _read_text(source: str, reading: Reading) -> None:
    text = values.visible(source)
    if fenced := FENCED.fullmatch(text):
        text = fenced[1]
    start = text.lstrip()
    if not start:
        raise Unreadable(_("The file is empty."))
    if XML.match(start):
        read_battlescribe(parse_xml(start), reading)
    elif len(text) > MAX_FILE_BYTES:
        raise Unreadable(too_big())
    elif JSON.match(start):
        _read_json(start, reading)
    else:
        check_row_count(text.count("\n"))
        if not read_delimited(text, reading):
            read_forum(card_lines(text), reading)


def _read_json(text: str, reading: Reading) -> None:
    document = parse_json(text)
    for tag in ROOTS:
        if isinstance(document, dict) and isinstance(document.get(tag), dict):
            return read_battlescribe(from_json(tag, document[tag]), reading)
    return read_native(document, reading)
