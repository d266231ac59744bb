from fractions import Fraction

import pytest
from django.utils import translation

from rolls.odds.figures import change, length, percent, whole_percent


@pytest.mark.parametrize(
    ("chance", "shown", "in_a_cell"),
    [
        ("0", "0%", "0"),
        ("1/1000000", "<0.1%", "<1"),
        ("103/50000", "0.2%", "<1"),
        ("1/100", "1%", "1"),
        ("211/250", "84%", "84"),
        ("996/1000", "99.6%", ">99"),
        ("9996/10000", ">99.9%", ">99"),
        (f"{10**30 - 1}/{10**30}", ">99.9%", ">99"),
        ("1", "100%", "100"),
    ],
)
def test_only_the_impossible_reads_0_and_only_the_certain_100(chance, shown, in_a_cell):
    assert (percent(Fraction(chance)), whole_percent(Fraction(chance))) == (shown, in_a_cell)


def test_a_small_gain_gets_a_decimal_so_that_it_shows():
    assert change(Fraction("0.961"), Fraction("0.964")) == {"before": "96.1%", "after": "96.4%"}


def test_spanish_figures_take_a_comma_but_svg_lengths_never_do():
    with translation.override("es"):
        assert percent(Fraction(1, 500)).startswith("0,2")
        assert length(Fraction(1, 500)) == "0.20%"
