from django.urls import include, path

from campaigns.views import log, sharing, words

in_campaign = [
    path("say", words.say, name="say"),
    path("voices", words.voices, name="voices"),
    path("log/", log.log, name="log"),
    path("log/<id:entry_id>/", sharing.permalink, name="entry"),
    path("log/<id:entry_id>/share", sharing.share, name="share"),
    path("log/<id:entry_id>/unshare", sharing.unshare, name="unshare"),
    path("log/<id:entry_id>/retract", words.retract, name="retract"),
    path("log/<id:entry_id>/flourish", words.flourish, name="flourish"),
]

urlpatterns = [
    path("c/<id:campaign_id>/", include(in_campaign)),
    path("s/<slug:secret>/", sharing.shared_roll, name="shared_roll"),
]
