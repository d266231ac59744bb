"""What the roll form keeps from one roll to the next, and what it lets go."""

from playwright.sync_api import expect

from campaigns.models import LogEntry
from tests.browser.pages import cards, flowing, roll_button
from tests.fight import Fight


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def radio(page, name):
    return page.get_by_role("radio", name=name, exact=True)


def types(page, line):
    page.get_by_label("Write in the log").fill(line)
    button(page, "Post").click()


def visibilities():
    return [entry.visibility for entry in LogEntry.objects.filter(kind="roll").order_by("pk")]


def test_private_stays_until_it_is_changed_and_shows_wherever_one_rolls(visit, table, dice):
    dice.always_show(7)
    table.narrative_character("Amaia", table.gm)
    bosco = table.narrative_character("Bosco", table.gm, conviction=7)
    bosco.saved_rolls.create(name="Sneak", command="3")
    table.narrative_character("Spy", table.gm, is_off_stage=True)
    page = visit(table.gm)
    picker = page.get_by_label("Who rolls")

    held = []
    page.route("**/roller?as=*", lambda route: held.append(route), times=1)
    picker.select_option(label="Bosco")
    radio(page, "Private").check()
    held[0].continue_()
    expect(page.locator("#roll-form")).to_contain_text("7 points held")
    expect(button(page, "Roll privately")).to_be_visible()

    picker.select_option(label="Spy · Off stage")
    expect(radio(page, "Secret")).to_be_checked()
    picker.select_option(label="Amaia")
    expect(radio(page, "Private")).to_be_checked()
    page.reload()
    expect(radio(page, "Private")).to_be_checked()
    page.goto(bosco.get_absolute_url())
    page.get_by_role("link", name="Roll", exact=True).click()
    for place in ("#composer", "#saved-rolls"):
        expect(page.locator(place).get_by_text("Rolls are private")).to_be_visible()
    button(page, "Sneak").click()
    types(page, "/r 3")
    expect(cards(page)).to_have_count(2)
    assert visibilities() == ["private", "private"]

    radio(page, "Public").check()
    expect(page.get_by_text("Rolls are private").filter(visible=True)).to_have_count(0)
    page.reload()
    expect(radio(page, "Public")).to_be_checked()


def test_an_off_stage_character_is_secret_by_every_way_until_that_is_changed(visit, table, dice):
    dice.always_show(7)
    table.narrative_character("Amaia", table.gm)
    spy = table.narrative_character("Spy", table.gm, is_off_stage=True)
    spy.saved_rolls.create(name="Sneak", command="3")
    page = visit(table.gm)
    with page.expect_request(f"**{table.gm.url('say')}") as sent:
        types(page, "/r 3")
    assert "visibility" not in sent.value.post_data
    expect(cards(page)).to_have_count(1)

    page.get_by_label("Who speaks").select_option(str(spy.pk))
    expect(page.locator("#composer").get_by_text("Rolls are secret")).to_be_visible()
    types(page, "/r 3")
    expect(cards(page)).to_have_count(2)
    page.get_by_label("Who rolls").select_option(str(spy.pk))
    button(page, "Sneak").click()
    expect(cards(page)).to_have_count(3)
    radio(page, "Public").check()
    types(page, "/r 3")
    expect(cards(page)).to_have_count(4)
    assert visibilities() == ["public", "secret", "secret", "public"]


def test_what_belongs_to_one_narrative_roll_clears_after_it(visit, table, dice):
    dice.always_show(9)
    table.narrative_character()
    page = visit(table.player)
    page.get_by_label("Wits 2").check()
    page.get_by_text("More options").click()
    typed = {
        "Modifier": ("2", "0"),
        "Difficulty": ("8", "6"),
        "Wager conviction": ("1", "0"),
        "Successes needed": ("2", "1"),
        "What is attempted": ("listens", ""),
    }
    for label, (value, _default) in typed.items():
        page.get_by_label(label, exact=True).fill(value)
    roll_button(page).click()
    expect(cards(page)).to_contain_text("listens")
    expect(page.locator("#roll-foot")).to_contain_text("Wits 2 = 2 dice")
    for label, (_value, default) in typed.items():
        expect(page.get_by_label(label, exact=True)).to_have_value(default)


def test_what_belongs_to_one_attack_clears_after_it(visit, table, dice):
    dice.always_show(9)
    Fight(table, dice)
    page = visit(table.player)
    radio(page, "Boathook").check()
    radio(page, "Bruno").check()
    expect(page.get_by_label("Target number")).to_have_value("5")
    form, foot = page.locator("#roll-form"), page.locator("#roll-foot")
    for fold in ("#more-terms", "#printed-figures"):
        form.locator(f"{fold} summary").click()
    typed = {"Modifier": ("2", "0"), "Target number": ("8", "5"), "Extra re-rolls": ("1", "0")}
    for label, (value, _default) in typed.items():
        form.get_by_label(label).fill(value)
    form.get_by_label("Re-rolls may include").check()
    expect(foot).to_contain_text("changed from 5")
    roll_button(page).click()
    expect(foot).to_contain_text("Attack 4 = 4 dice")
    for label, (_value, default) in typed.items():
        expect(form.get_by_label(label)).to_have_value(default)
    expect(form).not_to_contain_text("changed")
    expect(radio(form, "Bruno")).to_be_checked()


def test_a_saved_or_typed_roll_takes_the_pads_dice_and_the_pad_has_a_way_out(visit, table, dice):
    table.configure(real_dice=True)
    table.narrative_character().saved_rolls.create(name="Sneak", command="2")
    page = flowing(visit(table.player))
    pad, fold = page.get_by_label("Your own dice"), page.get_by_text("I threw real dice")
    fold.click()
    pad.fill("7 8")
    button(page, "Sneak").click()
    expect(cards(page)).to_contain_text("entered by hand")
    expect(pad).to_have_value("")

    pad.fill("7 8 9")
    types(page, "Here goes")
    expect(page.get_by_label("Write in the log")).to_have_value("")
    expect(pad).to_have_value("7 8 9")
    types(page, "/r 3")
    expect(cards(page).filter(has_text="entered by hand")).to_have_count(2)
    expect(pad).to_have_value("")

    pad.fill("7")
    fold.click()
    expect(pad).to_have_value("")
    fold.click()
    pad.fill("7")
    button(page, "Let Destino throw").click()
    expect(pad).to_be_hidden()
    expect(pad).to_have_value("")


def test_a_draft_in_the_text_box_outlives_a_visit_to_another_page(visit, table):
    maite = table.narrative_character()
    page = visit(table.player)
    box, voice = page.get_by_label("Write in the log"), page.get_by_label("Who speaks")
    box.fill("Three long paragraphs")
    voice.select_option(str(maite.pk))
    page.goto(maite.get_absolute_url())
    page.goto(table.player.url("table"))
    expect(box).to_have_value("Three long paragraphs")
    expect(voice).to_have_value(str(maite.pk))
    button(page, "Post").click()
    expect(box).to_have_value("")
    page.goto(table.player.url("table"))
    expect(box).to_have_value("")
