"""Cut a post into lines that each say one thing: a label and its value, or bare text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, pairwise

from characters.importing import vocabulary
from characters.importing.headers import LINE_OF
from characters.importing.reading import MAX_COLUMNS
from characters.importing.values import DASHES, DOTS
from characters.importing.vocabulary import field_named

# Bullets, emoji and ornaments. Quotes and brackets may be part of what is said.
_LEADING = re.compile(r"""^(?:[0-9]{1,2}[.)] |[^\w"“«(\[¿¡']|_)+""")
_ORNAMENTS = " \t=~*#_═━─·:" + DASHES
_SEPARATOR = re.compile(rf"[:=\t]| [{DASHES}] |\.{{3}}|…")
_BEFORE_NUMBER = re.compile(rf"(\D+?) \(?((?:[0-9]|{DOTS}).*?)\)?")
_NEXT_LABEL = re.compile(r"(?:\t| {2}|[|/,;·] )\s*(?=([^\W\d][^\t:|/,;·]{1,30}):)")
_DETAILS = (*vocabulary.WEAPON_NUMBERS, *vocabulary.SPELL_DETAILS, "weapon_abilities")
_STAND_ALONE = ("name", "gang", "karma", "conviction", "conviction_text", "ruleset")


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str
    label: str = ""
    """What comes before the colon, or all of a line that has none."""
    value: str = ""
    field: str | None = None
    after_gap: bool = False

    @property
    def is_heading(self) -> bool:
        return not self.value and (
            self.text.isupper() or (self.after_gap and self.text[-1:] == ":")
        )


def split_lines(source: Iterable[tuple[int, str]]) -> list[Line]:
    lines: list[Line] = []
    for line in _each_line(_one_column(source)):
        if line.field in _DETAILS and lines and lines[-1].field in ("weapon", "spell"):
            # `Range: 2` goes with the `Weapon:` above it.
            above = lines.pop()
            line = _line(above.number, f"{above.text[:2000]}, {line.text}", above.after_gap)
        lines.append(line)
    return lines


def _one_column(source: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Rearrange lists of traits that stand side by side so that one follows the other."""
    columns: dict[int, list[tuple[int, str]]] = {}
    for number, text in source:
        cells = text.split("\t", MAX_COLUMNS)
        headings = [index for index, cell in enumerate(cells) if vocabulary.kind_named(cell)]
        if len(headings) > 1 or field_named(_SEPARATOR.split(text.strip(), 1)[0]) == "name":
            yield from chain.from_iterable(columns.values())
            columns = {index: [] for index in [0, *headings[1:]]} if headings[1:] else {}
        for start, end in pairwise([*columns, None]):
            columns[start or 0].append((number, "\t".join(cells[start:end])))
        if not columns:
            yield number, text
    yield from chain.from_iterable(columns.values())


def _each_line(source: Iterable[tuple[int, str]]) -> Iterator[Line]:
    labels: list[str] = []
    waiting: Line | None = None
    previous = -1
    for number, raw in source:
        text = re.sub(r"[^\S\t]", " ", unicodedata.normalize("NFC", raw)).strip()
        text = text.replace("：", ":").replace("（", "(").replace("）", ")")
        if not any(map(str.isalnum, text)) and not (labels and re.search(DOTS, text)):
            continue
        after_gap, previous = number > previous + 1, number
        if labels and (paired := _under_labels(labels, text)):
            text = paired
        elif labels := _row_of_labels(text):
            continue
        for part in _parts(_LEADING.sub("", text)):
            line = _line(number, part, after_gap)
            if waiting and not line.field:
                line = _line(waiting.number, f"{waiting.label}: {part}", waiting.after_gap)
            # The value of `Name` or `Karma` may be on the next line.
            waiting = line if line.field in ("name", "karma") and not line.value else None
            if not waiting:
                yield line


def _line(number: int, text: str, after_gap: bool) -> Line:
    label, *rest = _SEPARATOR.split(text, maxsplit=1)
    value = "".join(rest).lstrip(" \t:=.…").rstrip()
    label = label.strip(_ORNAMENTS)
    if not value.strip(_ORNAMENTS) and len(value) > 1:
        value = ""
    match = None if rest else _BEFORE_NUMBER.fullmatch(label[:60])
    if match and field_named(match[1]) in ("karma", "conviction", "conviction_text"):
        label, value = match[1], match[2]
    return Line(number, text, label, value, field_named(label), after_gap)


def _parts(text: str) -> Iterator[str]:
    """Split `Name: Ada | Karma: 1` at each field that cannot be part of a list."""
    start = 0
    for match in _NEXT_LABEL.finditer(text[:1000]):
        label = match[1]
        if field_named(label) in _STAND_ALONE or vocabulary.is_personal_detail(label):
            if text[start : match.start()].strip():
                yield text[start : match.start()].strip()
            start = match.end()
    yield text[start:]


def _cells(text: str) -> list[str]:
    return re.split(r" *\t\s*", text) if "\t" in text else text.split()


def _row_of_labels(text: str) -> list[str]:
    """The labels of a row such as `MOV DEX ATT`, whose values are on the lines below."""
    cells = _cells(text[:500])
    known = [cell for cell in cells if field_named(cell) or vocabulary.is_common_attribute(cell)]
    is_row = len(known) >= max(3, len(cells) - 1) and not re.search(f"[0-9:]|{DOTS}", text)
    return cells if is_row else []


def _under_labels(labels: list[str], text: str) -> str:
    """Put each label beside its value. Returns "" if the text is not a row of values."""
    is_named = field_named(labels[0]) in (*LINE_OF.values(), "name")
    cells = _cells(text) if "\t" in text or not is_named else text.rsplit(None, len(labels) - 1)
    if len(cells) != len(labels) or re.match(r"[^\W\d]", cells[1]) or ":" in text:
        return ""
    pairs = [f"{label} {cell}" for label, cell in zip(labels, cells, strict=True)]
    if is_named:
        return f"{labels[0]}: {cells[0]}\t{', '.join(pairs[1:])}"
    return ", ".join(pairs)
