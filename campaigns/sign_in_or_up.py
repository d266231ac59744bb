"""One form that signs a person up or in, and does what they came for in the same step."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import auth
from django.db import transaction
from django.http import HttpRequest, HttpResponse

from campaigns import limits
from campaigns.errors import TooFast
from campaigns.forms.accounts import SignInForm, SignUpForm
from campaigns.models import User
from campaigns.services.accounts import create_account, new_user
from campaigns.view_helpers import accepted, form_page, posted, signed_in_user

Errand = Callable[[User], object]


class Entrance:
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

    def admits(self, errand: Errand = lambda user: None) -> bool:
        """If the errand is refused, the form says why and no account is left behind."""
        try:
            return accepted(self.form, lambda: self._admit(errand))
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

    def _admit(self, errand: Errand) -> None:
        if isinstance(self.form, SignUpForm):
            auth.login(self.request, self._signed_up(errand))
        elif isinstance(self.form, SignInForm):
            errand(self.form.get_user())
            auth.login(self.request, self.form.get_user())
        else:
            errand(signed_in_user(self.request))

    def _signed_up(self, errand: Errand) -> User:
        limits.count(limits.SIGN_UPS, limits.address_of(self.request))
        typed = self.form.cleaned_data
        user = new_user(name=typed["username"], password=typed["password"])
        with transaction.atomic():
            create_account(user=user)
            errand(user)
        return user
