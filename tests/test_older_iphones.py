"""Styles and scripts keep to Safari 15.4. No test can run that, so these read the source."""

import re
from pathlib import Path

STATIC = Path(__file__).parent.parent / "static"


def lines_with(pattern, files="css/*.css"):
    paths = sorted(STATIC.glob(files))
    assert paths
    lines = (line for path in paths for line in path.read_text(encoding="utf-8").splitlines())
    return [line for line in lines if re.search(pattern, line)]


def test_no_media_query_uses_range_syntax():
    assert lines_with(r"@media[^{]*[<>=]") == []


def test_no_rule_is_nested_layered_by_container_or_a_subgrid():
    assert lines_with(r"&|@container|@scope|subgrid|light-dark\(") == []


def test_no_field_is_given_small_type():
    field = r"(\binput\b|\bselect\b|\btextarea\b|\[data-cell)[^{]*\{"
    assert (
        lines_with(field + r"[^}]*font(-size)?:[^;]*(--text-small|--text-tiny|\b0\.\d+r?em)") == []
    )


def test_no_script_calls_what_came_later():
    later = r"\.(requestSubmit|toSorted|toReversed|groupBy|withResolvers|checkVisibility)\("
    assert lines_with(rf"{later}|AbortSignal\.|requestIdleCallback|\(\?<[=!]", "js/*.js") == []
