from django.urls import path

from campaigns.views import tokens

urlpatterns = [
    path("accounts/tokens", tokens.new_token, name="new_token"),
    path("accounts/tokens/<id:token_id>/revoke", tokens.revoke, name="revoke_token"),
]
