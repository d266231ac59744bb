"""Bytes to text, and a named refusal for what is no text at all."""

import codecs
import re

from django.utils.translation import gettext as _

from characters.importing.reading import Unreadable

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0|II\*\0|MM\0\*|....ftyp(?:hei|avi)",
    re.S,
)
CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
SAMPLE = 4096


def decode(data: bytes) -> str:
    _refuse_known_binaries(data)
    text = _as_text(data)
    sample = text[:SAMPLE]
    if len(CONTROL.findall(sample)) > max(len(sample) // 50, 2):
        raise Unreadable(_("This is not a text file, a spreadsheet or a BattleScribe file."))
    return text


def _refuse_known_binaries(data: bytes) -> None:
    if PICTURE.match(data):
        raise Unreadable(_("This is a picture. Paste the sheet as text, or use the template."))
    if data.startswith((b"%PDF", b"{\\rtf")):
        raise Unreadable(_("This is a PDF or RTF document. Copy its text and paste it here."))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable(
            _("This is an old or password-protected Office file. Save it as XLSX or CSV.")
        )


def _as_text(data: bytes) -> str:
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    # In UTF-16 without a mark, Latin text has a zero in every other byte.
    sample = data[:SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) // 4 > min(even, odd) * 4:
        return data.decode("utf-16-le" if odd > even else "utf-16-be", errors="replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
