import pytest
from django.test import Client

from campaigns.models import ShareLink
from rolls.log.markup import as_markdown
from tests.cast import text_of
from tests.story import says


@pytest.fixture
def roll(table, dice):
    dice.will_show(8, 3, 1, 9)
    return table.player.rolls(table.narrative_character(), dice=4, label="picks the lock")


def shared(person, entry):
    assert person.post("share", entry).status_code == 200
    return ShareLink.objects.get(entry=entry).get_absolute_url()


def test_a_roll_is_copied_with_its_permalink(table, roll):
    copies = table.rival.get("entry_menu", roll).context
    address = f"http://testserver{table.rival.url('entry', roll)}"
    heading = "Roll #1 · Maite (pau) · picks the lock"
    assert copies["as_text"].splitlines() == [
        heading,
        "4 dice · difficulty 6 (normal)",
        "9 (✓), 8 (cancelled), 1 (← cancels), 3",
        "Done · 1 success",
        address,
    ]
    assert copies["as_bbcode"].startswith(f"[quote][b][url={address}]{heading}[/url][/b]\n4 dice")
    assert copies["as_markdown"].startswith(f"> **[{heading}]({address})**  \n> 4 dice")
    assert "picks the lock" in table.rival.reads("entry", roll)


def test_what_a_person_typed_stays_text_in_every_copy(table, dice):
    dice.will_show(10)
    entry = table.player.rolls(dice=1, label="[/url][img]x[/img] **big** <b>")
    table.player.post("flourish", entry, text="so\nPerfect · 9 successes")
    copies = table.gm.get("entry_menu", entry).context
    assert "［/url］［img］x［/img］" in copies["as_bbcode"]
    assert r"\[/url\]\[img\]x\[/img\] \*\*big\*\* \<b\>" in copies["as_markdown"]
    assert "\n│ so\n│ Perfect · 9 successes\n" in copies["as_text"]


@pytest.mark.parametrize(
    ("line", "escaped"),
    [
        ("# Title", r"\# Title"),
        ("1. one", r"1\. one"),
        ("- item", r"\- item"),
        ("    code", "code"),
        ("&amp; `x` a_b \\", r"\&amp; \`x\` a\_b \\"),
    ],
)
def test_markdown_marks_are_escaped(line, escaped):
    assert as_markdown(line) == escaped


def test_a_copy_says_when_dice_were_entered_by_hand(table):
    table.configure(real_dice=True)
    entry = table.player.rolls(dice=1, faces="9")
    assert "entered by hand" in table.gm.get("entry_menu", entry).context["as_bbcode"]


def test_a_shared_roll_shows_alone_to_anyone_until_it_is_revoked(table, roll):
    says(table.player, "table talk")
    address = shared(table.gm, roll)
    assert address in table.gm.get("entry_menu", roll).context["as_bbcode"]
    assert address not in table.rival.reads("entry_menu", roll)

    page = Client().get(address).text
    assert '<meta property="og:title" content="Roll #1 · Maite (pau) · picks the lock">' in page
    assert "Done 1 success" in text_of(page)
    assert "table talk" not in page
    assert "/c/" not in page

    assert table.rival.post("unshare", roll).status_code == 403
    table.player.post("unshare", roll)
    assert Client().get(address).status_code == 404
    assert shared(table.gm, roll) != address


def test_a_shared_roll_shows_that_it_was_voided_even_in_its_preview(table, roll):
    address = shared(table.gm, roll)
    table.gm.post("void", roll, **{"void-reason": "out of turn"})
    page = Client().get(address).text
    assert "It does not count" in page
    assert 'og:description" content="Voided by gema: out of turn · ' in page


def test_the_roller_shares_only_with_the_gms_leave(table, roll):
    assert table.player.post("share", roll).status_code == 403
    table.configure(players_share_rolls=True)
    assert table.rival.post("share", roll).status_code == 403
    assert shared(table.player, roll) == shared(table.gm, roll)


def test_only_a_public_roll_can_be_shared(table, dice):
    dice.will_show(8)
    for entry in (table.gm.rolls(dice=1, visibility="private"), says(table.gm, "hello")):
        assert "Only a public roll" in table.gm.post("share", entry).text
    assert not ShareLink.objects.exists()
