"""The API tokens section of the account page."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.forms.accounts import TokenForm
from campaigns.services.tokens import create_token, revoke_token
from campaigns.view_helpers import accepted, signed_in_user

TEMPLATE = "campaigns/accounts/tokens.html"


@login_required
@require_POST
@never_cache
def new_token(request: HttpRequest) -> HttpResponse:
    form, made = TokenForm(request.POST), {}

    def create() -> None:
        made["secret"] = create_token(user=signed_in_user(request), **form.cleaned_data)

    if accepted(form, create):
        return render(request, TEMPLATE, made)
    return render(request, TEMPLATE, {"token_form": form}, status=422)


@login_required
@require_POST
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    revoke_token(user=signed_in_user(request), token_id=token_id)
    return render(request, TEMPLATE)
