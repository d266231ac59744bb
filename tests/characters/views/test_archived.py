import pytest
from django.utils import timezone


@pytest.mark.parametrize(
    "route",
    ["gm_panel", "import_characters", "characters", "new_character", "character", "edit_character"],
)
def test_a_page_of_an_archived_campaign_says_so(table, route):
    table.carnevale_character()
    maite = table.narrative_character()
    args = [maite] if route in ("character", "edit_character") else []
    assert "campaign is archived" not in table.gm.get(route, *args).text
    table.configure(archived_at=timezone.now())
    assert "campaign is archived" in table.gm.get(route, *args).text


def test_an_archived_campaign_still_offers_its_exports(table):
    table.configure(archived_at=timezone.now())
    assert table.gm.url("characters_csv") in table.gm.get("import_characters").text
