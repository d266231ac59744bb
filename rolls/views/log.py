"""The whole log, filtered by its address."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.models import Membership
from campaigns.view_helpers import is_htmx, member_view, page
from rolls.forms.log_filter import LogFilterForm
from rolls.log.cards import log_page


@member_view
@require_safe
@never_cache
def log(request: HttpRequest, member: Membership) -> HttpResponse:
    form = LogFilterForm(request.GET, member=member)
    found = (
        log_page(member, form.entries(), form.cleaned_data["before"]) if form.is_valid() else None
    )
    template = "rolls/log/search.html#cards" if is_htmx(request) else "rolls/log/search.html"
    chosen = set(form.changed_data) - {"before"}
    return page(request, member, template, form=form, log=found, chosen=chosen)
