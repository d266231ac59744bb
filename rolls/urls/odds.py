from django.urls import include, path

from rolls.views import commands, odds, rules, statistics

of_saved_rolls = [
    path("", commands.saved_rolls, name="saved_rolls"),
    path("buttons", commands.saved_buttons, name="saved_buttons"),
    path("<id:saved_id>/roll", commands.roll_saved, name="roll_saved"),
    path("<id:saved_id>/delete", commands.delete_saved, name="delete_saved_roll"),
]

in_campaign = [
    path("statistics/", statistics.statistics, name="statistics"),
    path("roll/hints", commands.hints, name="command_hints"),
]

urlpatterns = [
    path("odds/", odds.odds, name="odds"),
    path("rules/", rules.rules, name="rules"),
    path("c/<id:campaign_id>/", include(in_campaign)),
    path("c/<id:campaign_id>/characters/<id:character_id>/saved-rolls/", include(of_saved_rolls)),
]
