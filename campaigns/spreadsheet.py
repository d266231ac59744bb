"""CSV that a spreadsheet opens correctly, and in which people's text never runs as a formula."""

import csv
import io
import re
from collections.abc import Iterable

from django.utils import formats

BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads UTF-8 as Windows-1252."""

# Leading apostrophes count too, or "'=1" and a protected "=1" would be the same cell.
FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")


def protect(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) else text


def unprotect(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def csv_text(rows: Iterable[Iterable[str | int | None]]) -> str:
    """Rows as CSV, with the separator that Excel expects in the reader's language."""
    delimiter = ";" if formats.get_format("DECIMAL_SEPARATOR") == "," else ","
    output = io.StringIO()
    # Quoted text stays in one cell even if the spreadsheet splits at other separators too.
    writer = csv.writer(output, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(protect(cell) if isinstance(cell, str) else cell for cell in row)
    return output.getvalue()
