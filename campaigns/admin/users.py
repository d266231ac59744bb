from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth import admin as auth_admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.addresses import public_url
from campaigns.admin.base import DeletesByService, ReadOnlyInline
from campaigns.forms.accounts import CountedAuthenticationForm
from campaigns.models import Membership, User
from campaigns.services.accounts import rename_seats, reset_path
from campaigns.services.leaving import delete_account


class OperatorSignInForm(CountedAuthenticationForm, AdminAuthenticationForm):
    pass


class SeatInline(ReadOnlyInline):
    model = Membership
    fields = ["campaign", "role", "joined_at", "left_at"]


class UserAdmin(DeletesByService, auth_admin.UserAdmin):  # type: ignore[type-arg]
    list_display = ["username", "is_active", "is_superuser", "date_joined", "last_login"]
    list_filter = ["is_active", "is_superuser"]
    search_fields = ["username", "name_key"]
    fieldsets = [(None, {"fields": ["username", "password", "is_active", "is_superuser"]})]
    add_fieldsets = [(None, {"fields": ["username", "password1", "password2"]})]
    inlines = [SeatInline]
    actions = ["issue_reset_links"]

    @admin.action(description=_("Make a one-time link to reset the password"))
    def issue_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            message = gettext("Send this to %(name)s. It works once, within three days: %(url)s")
            link = public_url(request, reset_path(user))
            self.message_user(request, message % {"name": user, "url": link})

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = obj.is_superuser  # Every operator is both staff and superuser.
        obj.save()
        if "username" in form.changed_data:
            rename_seats(user=obj)

    def delete_by_service(self, row: User) -> None:
        delete_account(user=row)
