from django.urls import include, path

from rolls.views import carnevale, fight, steps

in_campaign = [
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

urlpatterns = [path("c/<id:campaign_id>/", include(in_campaign))]
