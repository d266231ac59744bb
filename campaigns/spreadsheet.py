"""CSV that a spreadsheet opens correctly, and in which people's text never runs as a formula."""

import csv
import io
import re
from collections.abc import Iterable

from django.http import HttpRequest
from django.utils import formats
from django.utils.translation.trans_real import parse_accept_lang_header

BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads UTF-8 as Windows-1252."""

# Leading apostrophes count too, or "'=1" and a protected "=1" would be the same cell.
FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")

# Excel splits at semicolons where decimals take a comma (by Unicode's CLDR), and in Switzerland.
SEMICOLON_REGIONS = (
    "AD AL AM AO AR AT AW AX AZ BA BE BF BG BI BJ BL BN BO BR BY CD CF CG CH CI CL CM CO CR CV "
    "CY CZ DE DJ DK DZ EA EC EE ES FI FO FR GA GE GF GL GN GP GQ GR GW HR HT HU IC ID IS IT KG "
    "KZ LA LB LI LT LU LV LY MA MC MD ME MF MK MQ MR MU MZ NA NC NL NO PF PL PM PT RE RO RS RU "
    "RW SC SE SI SJ SK SM SN SR ST TG TJ TL TM TN TR UA UY UZ VA VE VN WF XK YT ZA"
)
REGION = re.compile(r"-([a-z]{2}|[0-9]{3})(?:-|$)")


def protect(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) else text


def unprotect(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def separator_for(request: HttpRequest) -> str:
    """The separator that Excel expects in the browser's region, or else in the page's language."""
    tags = [tag for tag, _q in parse_accept_lang_header(request.headers.get("Accept-Language", ""))]
    for tag in tags:
        # Browsers add "en-US" after other languages, wherever they are.
        if tag.split("-")[0] == tags[0].split("-")[0] and (region := REGION.search(tag)):
            return ";" if region[1].upper() in SEMICOLON_REGIONS.split() else ","
    return ";" if formats.get_format("DECIMAL_SEPARATOR") == "," else ","


def csv_text(rows: Iterable[Iterable[str | int | None]], separator: str) -> str:
    output = io.StringIO()
    # Quoted text stays in one cell even if the spreadsheet splits at other separators too.
    writer = csv.writer(output, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(protect(cell) if isinstance(cell, str) else cell for cell in row)
    return output.getvalue()
