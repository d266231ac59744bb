from django.urls import include, path

from rolls.views import actions, contribution, judging

in_campaign = [
    path("actions/new", actions.start, name="start_action"),
    path("log/<id:entry_id>/adjust", actions.adjust, name="adjust_action"),
    path("log/<id:entry_id>/abandon", actions.abandon, name="abandon_action"),
    path("log/<id:entry_id>/contribute", contribution.contribute, name="contribute"),
    path("log/<id:entry_id>/contribute/preview", contribution.preview, name="preview_contribution"),
    path("log/<id:entry_id>/reveal", judging.reveal, name="reveal"),
    path("log/<id:entry_id>/rejudge", judging.rejudge, name="rejudge"),
]

urlpatterns = [path("c/<id:campaign_id>/", include(in_campaign))]
