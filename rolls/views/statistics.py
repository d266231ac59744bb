from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.models import Membership
from campaigns.view_helpers import member_view, page
from rolls.engine.dice import SIDES
from rolls.odds.figures import decimal
from rolls.presenters.statistics import fairness, histogram, rollers
from rolls.statistics.report import campaign_report


@member_view
@require_safe
def statistics(request: HttpRequest, member: Membership) -> HttpResponse:
    report = campaign_report(member)
    return page(
        request,
        member,
        "rolls/statistics.html",
        rollers=rollers(report),
        dice=sum(report.faces),
        even_share=decimal(sum(report.faces) / SIDES),
        histogram=histogram(report.faces),
        fairness=fairness(report.faces),
    )
