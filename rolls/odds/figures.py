"""Formats exact chances as short figures that rounding does not make misleading."""

from fractions import Fraction

from django.utils.formats import number_format
from django.utils.translation import gettext as _

ONE_PERCENT = Fraction(1, 100)
SMALLEST_SHOWN = Fraction(1, 1000)


def percent(chance: Fraction, *, precise: bool = False) -> str:
    """Only what is impossible reads 0%, and only what is certain reads 100%."""
    if 0 < chance < SMALLEST_SHOWN:
        return "<" + percent(SMALLEST_SHOWN)
    if 0 < 1 - chance < SMALLEST_SHOWN:
        return ">" + percent(1 - SMALLEST_SHOWN)
    from_the_edge = min(chance, 1 - chance)
    places = int(from_the_edge > 0 and (precise or from_the_edge < ONE_PERCENT))
    return _("%(number)s%%") % {"number": decimal(chance * 100, places)}


def whole_percent(chance: Fraction) -> str:
    """Like `percent`, but in three characters, for a table whose heading gives the unit."""
    if 0 < chance < ONE_PERCENT:
        return "<1"
    return ">99" if 0 < 1 - chance < ONE_PERCENT else decimal(chance * 100, 0)


def change(before: Fraction, after: Fraction) -> dict[str, str]:
    """Both figures, with a decimal if they would otherwise look the same."""
    precise = before != after and percent(before) == percent(after)
    return {"before": percent(before, precise=precise), "after": percent(after, precise=precise)}


def decimal(value: Fraction | float, places: int = 1) -> str:
    return number_format(f"{float(value):.{places}f}", places)


def length(share: Fraction | float) -> str:
    """For an SVG attribute, where a decimal comma would be an error."""
    return f"{float(share):.2%}"
