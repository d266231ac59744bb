"""The front page, "My campaigns" and starting a campaign."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns import limits
from campaigns.forms.accounts import SignUpForm
from campaigns.forms.campaign import NewCampaignForm
from campaigns.overview import overviews_for
from campaigns.sign_in_or_up import is_sign_up_open
from campaigns.view_helpers import accepted, form_page, posted, signed_in_user
from characters.services.new_campaign import start_campaign
from rolls.access import count_waiting


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        form = SignUpForm() if is_sign_up_open() else None
        return render(request, "config/front.html", {"form": form})
    overviews = overviews_for(request.user)
    running = [overview for overview in overviews if not overview.member.campaign.archived_at]
    waiting = count_waiting(overview.member for overview in running)
    context = {
        "running": [(overview, waiting[overview.member.campaign_id]) for overview in running],
        "archived": [overview for overview in overviews if overview.member.campaign.archived_at],
    }
    return render(request, "config/my_campaigns.html", context)


@login_required
@limits.limited(limits.NEW_SEATS)
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(posted(request))
    user, key = signed_in_user(request), request.POST.get("action_key", "")
    started = []
    if accepted(
        form, lambda: started.append(start_campaign(user=user, key=key, **form.cleaned_data))
    ):
        return redirect(started[0].campaign)
    return form_page(request, "campaigns/new_campaign.html", form=form)
