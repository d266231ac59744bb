from django.urls import include, path

from rolls.views import actions, calls, contribution, judging

in_campaign = [
    path("calls/new", calls.call, name="call_for_roll"),
    path("calls/<id:prompt_id>/answer", calls.answer, name="answer_call"),
    path("calls/<id:prompt_id>/preview", calls.preview, name="preview_answer"),
    path("calls/<id:prompt_id>/decline", calls.decline, name="decline_call"),
    path("actions/new", actions.start, name="start_action"),
    path("log/<id:entry_id>/adjust", actions.adjust, name="adjust_action"),
    path("log/<id:entry_id>/abandon", actions.abandon, name="abandon_action"),
    path("log/<id:entry_id>/contribute", contribution.contribute, name="contribute"),
    path("log/<id:entry_id>/contribute/preview", contribution.preview, name="preview_contribution"),
    path("log/<id:entry_id>/reveal", judging.reveal, name="reveal"),
    path("log/<id:entry_id>/rejudge", judging.rejudge, name="rejudge"),
]

urlpatterns = [path("c/<id:campaign_id>/", include(in_campaign))]
