"""Destino's addresses, and a bare view to compare a roll with."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.template import engines
from django.urls import path

from campaigns.models import RateCount
from config import urls

LINE = engines["django"].from_string("<p>{{ user }} rolled {{ row.uses }}.</p>")


@login_required
def baseline(request):
    row = RateCount.objects.create(pk=request.POST["label"], uses=1, ends_at=0)
    return HttpResponse(LINE.render({"user": request.user, "row": row}))


urlpatterns = [path("baseline", baseline), *urls.urlpatterns]
