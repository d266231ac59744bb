"""Every address of the project, tried by everyone. A new one must be added to routes.py."""

import pytest
from django.contrib.admindocs.views import extract_views_from_urlpatterns
from django.urls import get_resolver

from tests.routes import IN_A_CAMPAIGN, OK, OUTSIDE_A_CAMPAIGN, PEOPLE, SIGN_IN, Visitor


def named_routes():
    views = extract_views_from_urlpatterns(get_resolver().url_patterns)
    return {":".join([*(namespace or ()), str(name)]): path for _, path, namespace, name in views}


def test_the_table_names_every_route():
    # Django's admin guards all of its pages in one place, which the next test walks.
    ours = {name for name in named_routes() if name == "admin:index" or "admin:" not in name}
    assert {each.route for each in OUTSIDE_A_CAMPAIGN + IN_A_CAMPAIGN} == ours


def test_no_page_of_the_admin_opens_for_a_gm(table):
    paths = [path for name, path in named_routes().items() if name.startswith("admin:")]
    plain = [f"/{path}" for path in paths if "<" not in path and path != "admin/login/"]
    assert len(plain) > 10
    for path in plain:
        assert table.gm.client.get(path).status_code == 302, path


def outcome(evening, visitor, attempt):
    response = visitor.sends(attempt, attempt.address(evening), attempt.fields(evening))
    if "/login/?next=" in response.get("Location", ""):
        return SIGN_IN
    return OK if response.status_code < 400 else response.status_code


@pytest.mark.parametrize("inside", [False, True], ids=["outside a campaign", "in a campaign"])
def test_everyone_gets_what_the_table_says(evening, table, inside):
    visitors = [Visitor(p) for p in (table.gm, table.player, table.rival, table.outsider, None)]
    attempts = IN_A_CAMPAIGN if inside else OUTSIDE_A_CAMPAIGN
    surprises = [
        f"{attempt.method} {attempt.route} as {who}: {got}, not {expected}"
        for attempt in attempts
        for who, visitor, expected in zip(PEOPLE, visitors, attempt.expected, strict=True)
        if (got := outcome(evening, visitor, attempt)) != expected
    ]
    assert not surprises, "\n".join(surprises)
