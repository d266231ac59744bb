from django.urls import include, path

from rolls.views import (
    actions,
    calls,
    carnevale,
    commands,
    contribution,
    entry_menu,
    fight,
    log,
    narrative,
    odds,
    reveal_and_rejudge,
    roller,
    rules,
    sharing,
    statistics,
    steps,
    table,
    text_box,
)

of_the_table = [
    path("", table.table, name="table"),
    path("events", table.events, name="events"),
    path("older", table.older, name="older"),
    path("read", table.read, name="mark_read"),
    path("screen/", table.screen, name="screen"),
    path("log/<id:entry_id>/menu", entry_menu.entry_menu, name="entry_menu"),
    path("log/<id:entry_id>/void", entry_menu.void, name="void"),
    path("roller", roller.roller, name="roller"),
    path("say", text_box.say, name="say"),
    path("voices", text_box.voices, name="voices"),
    path("log/", log.log, name="log"),
    path("log/<id:entry_id>/", sharing.permalink, name="entry"),
    path("log/<id:entry_id>/share", sharing.share, name="share"),
    path("log/<id:entry_id>/unshare", sharing.unshare, name="unshare"),
    path("log/<id:entry_id>/retract", text_box.retract, name="retract"),
    path("log/<id:entry_id>/flourish", text_box.flourish, name="flourish"),
    path("export/log.csv", log.export_log, {"extension": "csv"}, name="log_csv"),
    path("export/log.md", log.export_log, {"extension": "md"}, name="log_markdown"),
    path("statistics/", statistics.statistics, name="statistics"),
    path("roll/hints", commands.hints, name="command_hints"),
]

of_the_narrative_game = [
    path("roll/narrative", narrative.roll, name="roll_narrative"),
    path("roll/narrative/preview", narrative.preview, name="preview_narrative"),
    path("roll/narrative/again/<id:entry_id>", narrative.roll_again, name="roll_narrative_again"),
    path("calls/new", calls.call, name="call_for_roll"),
    path("calls/<id:prompt_id>/answer", calls.answer, name="answer_call"),
    path("calls/<id:prompt_id>/preview", calls.preview, name="preview_answer"),
    path("calls/<id:prompt_id>/decline", calls.decline, name="decline_call"),
    path("actions/new", actions.start, name="start_action"),
    path("log/<id:entry_id>/adjust", actions.adjust, name="adjust_action"),
    path("log/<id:entry_id>/abandon", actions.abandon, name="abandon_action"),
    path("log/<id:entry_id>/contribute", contribution.contribute, name="contribute"),
    path("log/<id:entry_id>/contribute/preview", contribution.preview, name="preview_contribution"),
    path("log/<id:entry_id>/reveal", reveal_and_rejudge.reveal, name="reveal"),
    path("log/<id:entry_id>/rejudge", reveal_and_rejudge.rejudge, name="rejudge"),
]

of_carnevale = [
    path("roll/carnevale", carnevale.roll, name="roll_carnevale"),
    path("roll/carnevale/preview", carnevale.preview, name="preview_carnevale"),
    path("roll/carnevale/again/<id:entry_id>", carnevale.roll_again, name="roll_carnevale_again"),
    path("steps/<id:prompt_id>", steps.answer, name="take_step"),
    path("steps/<id:prompt_id>/preview", steps.preview, name="preview_step"),
    path("steps/<id:prompt_id>/call-off", steps.call_off, name="call_off_step"),
    path("steps/<id:prompt_id>/cancel", steps.cancel, name="cancel_exchange"),
    path("damage", fight.damage, name="deal_damage"),
    path("game", fight.new_game, name="new_game"),
    path("game/round", fight.new_round, name="new_round"),
]

of_saved_rolls = [
    path("", commands.saved_rolls, name="saved_rolls"),
    path("buttons", commands.saved_buttons, name="saved_buttons"),
    path("<id:saved_id>/roll", commands.roll_saved, name="roll_saved"),
    path("<id:saved_id>/delete", commands.delete_saved, name="delete_saved_roll"),
]

urlpatterns = [
    path("odds/", odds.odds, name="odds"),
    path("rules/", rules.rules, name="rules"),
    path("s/<slug:secret>/", sharing.shared_roll, name="shared_roll"),
    path("c/<id:campaign_id>/", include(of_the_table + of_the_narrative_game + of_carnevale)),
    path("c/<id:campaign_id>/characters/<id:character_id>/saved-rolls/", include(of_saved_rolls)),
]
