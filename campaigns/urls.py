from django.contrib.auth.views import LogoutView
from django.urls import include, path

from campaigns.views import accounts, members, secret_links, settings, tokens

of_accounts = [
    path("", accounts.account, name="account"),
    path("signup/", accounts.sign_up, name="signup"),
    path("login/", accounts.SignIn.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("delete/", accounts.delete_account, name="delete_account"),
    path(
        "reset/<slug:uidb64>/<slug:token>/", accounts.ResetPassword.as_view(), name="reset_password"
    ),
    path("tokens", tokens.new_token, name="new_token"),
    path("tokens/<id:token_id>/revoke", tokens.revoke, name="revoke_token"),
]

in_campaign = [
    path("members/", members.members, name="members"),
    path("members/<id:member_id>/role", members.change_role, name="change_role"),
    path("members/<id:member_id>/remove", members.remove, name="remove_member"),
    path("leave", members.leave, name="leave"),
    path("invitations", members.invite, name="invite"),
    path("invitations/<id:invitation_id>/revoke", members.revoke, name="revoke_invitation"),
    path("settings/", settings.settings, name="campaign_settings"),
    path("archive", settings.archive, name="archive"),
    path("delete/", settings.delete, name="delete_campaign"),
]

urlpatterns = [
    path("join/<slug:secret>/", secret_links.join, name="join"),
    path("operator/<slug:secret>/", secret_links.become_operator, name="become_operator"),
    path("accounts/", include(of_accounts)),
    path("c/<id:campaign_id>/", include(in_campaign)),
]
