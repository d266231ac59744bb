from django.contrib import admin
from django.urls import include, path, register_converter
from django.urls.converters import IntConverter
from django.views.i18n import set_language

from config import errors
from config.api import api
from config.views import health, home, transfer
from config.views.backup import download_backup


class IdConverter(IntConverter):
    """A number that fits a database key."""

    regex = "[0-9]{1,18}"


register_converter(IdConverter, "id")

urlpatterns = [
    path("", home.home, name="home"),
    path("c/new/", home.new_campaign, name="new_campaign"),
    path("import/", transfer.import_campaign, name="import_campaign"),
    path(
        "c/<id:campaign_id>/export/campaign.json", transfer.export_campaign, name="export_campaign"
    ),
    path(
        "c/<id:campaign_id>/export/campaign.json.gz",
        transfer.export_campaign,
        {"compressed": True},
        name="export_compressed_campaign",
    ),
    path("", include("campaigns.urls")),
    path("", include("characters.urls")),
    path("", include("rolls.urls")),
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
