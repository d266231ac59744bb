from django.contrib import admin
from django.urls import include, path, register_converter
from django.urls.converters import IntConverter
from django.views.i18n import set_language

from config import errors
from config.api import api
from config.views import health
from config.views.backup import download_backup


class IdConverter(IntConverter):
    """A number that fits a database key."""

    regex = "[0-9]{1,18}"


register_converter(IdConverter, "id")

urlpatterns = [
    path("", include("campaigns.urls.hub")),
    path("", include("campaigns.urls.table")),
    path("", include("campaigns.urls.story")),
    path("", include("campaigns.urls.files")),
    path("", include("characters.urls.sheets")),
    path("", include("rolls.urls.rolling")),
    path("", include("rolls.urls.carnevale")),
    path("", include("rolls.urls.narrator")),
    path("", include("rolls.urls.odds")),
    path("", include("campaigns.urls.tokens")),
    path("api/v1/", api.urls),
    path("healthz", health.healthz, name="healthz"),
    path("language/", set_language, name="set_language"),
    path("admin/backup", admin.site.admin_view(download_backup), name="download_backup"),
    path("admin/", admin.site.urls),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
