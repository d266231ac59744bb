from django.urls import include, path

from rolls.views import narrative, roller

in_campaign = [
    path("roller", roller.roller, name="roller"),
    path("roll/narrative", narrative.roll, name="roll_narrative"),
    path("roll/narrative/preview", narrative.preview, name="preview_narrative"),
    path("roll/narrative/again/<id:entry_id>", narrative.roll_again, name="roll_narrative_again"),
]

urlpatterns = [path("c/<id:campaign_id>/", include(in_campaign))]
