from django.urls import include, path

from campaigns.views import log, words

in_campaign = [
    path("say", words.say, name="say"),
    path("voices", words.voices, name="voices"),
    path("log/", log.log, name="log"),
    path("log/<id:entry_id>/retract", words.retract, name="retract"),
    path("log/<id:entry_id>/flourish", words.flourish, name="flourish"),
]

urlpatterns = [path("c/<id:campaign_id>/", include(in_campaign))]
