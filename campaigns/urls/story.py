from django.urls import include, path

from rolls.views import log, sharing, text_box

in_campaign = [
    path("say", text_box.say, name="say"),
    path("voices", text_box.voices, name="voices"),
    path("log/", log.log, name="log"),
    path("log/<id:entry_id>/", sharing.permalink, name="entry"),
    path("log/<id:entry_id>/share", sharing.share, name="share"),
    path("log/<id:entry_id>/unshare", sharing.unshare, name="unshare"),
    path("log/<id:entry_id>/retract", text_box.retract, name="retract"),
    path("log/<id:entry_id>/flourish", text_box.flourish, name="flourish"),
]

urlpatterns = [
    path("c/<id:campaign_id>/", include(in_campaign)),
    path("s/<slug:secret>/", sharing.shared_roll, name="shared_roll"),
]
