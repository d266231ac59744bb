"""One form that signs a person up or in, and does what they came for in the same step."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import auth
from django.db import transaction
from django.http import HttpRequest, HttpResponse

from campaigns import limits
from campaigns.errors import TooFast
from campaigns.forms.accounts import SignInForm, SignUpForm
from campaigns.models import User
from campaigns.services.accounts import create_account, new_user
from campaigns.view_helpers import accepted, form_page, posted, signed_in_user

AfterSignIn = Callable[[User], object]


def is_sign_up_open() -> bool:
    return settings.SIGNUP == "open"


class SignInOrUp:
    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.too_fast: TooFast | None = None
        self.form: forms.Form
        if request.user.is_authenticated:
            self.form = forms.Form(posted(request))
        elif "has_account" in request.POST:
            self.form = SignInForm(request, request.POST)
        else:
            self.form = SignUpForm(posted(request))

    def accepted(self, then: AfterSignIn = lambda user: None) -> bool:
        """Sign in or up, then run `then`. If it is refused, no new account is left behind."""
        try:
            return accepted(self.form, lambda: self._admit(then))
        except TooFast as refusal:
            self.too_fast = refusal
            self.form.add_error(None, refusal.message)
            return False

    def page(self, template: str, **context: Any) -> HttpResponse:
        response = form_page(self.request, template, form=self.form, **context)
        if self.too_fast:
            response.status_code = self.too_fast.status
            response["Retry-After"] = self.too_fast.headers["Retry-After"]
        return response

    def _admit(self, then: AfterSignIn) -> None:
        if isinstance(self.form, SignUpForm):
            auth.login(self.request, self._signed_up(then))
        elif isinstance(self.form, SignInForm):
            then(self.form.get_user())
            auth.login(self.request, self.form.get_user())
        else:
            then(signed_in_user(self.request))

    def _signed_up(self, then: AfterSignIn) -> User:
        limits.count(limits.SIGN_UPS, limits.address_of(self.request))
        typed = self.form.cleaned_data
        user = new_user(name=typed["username"], password=typed["password"])
        with transaction.atomic():
            create_account(user=user)
            then(user)
        return user
