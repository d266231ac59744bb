from django.urls import include, path

from characters.views import exporting, importing
from config.views import transfer

in_campaign = [
    path("import/", importing.import_characters, name="import_characters"),
    path("import/confirm", importing.confirm_import, name="confirm_import"),
    path("import/<slug:ruleset>.csv", exporting.import_template, name="import_template"),
    path(
        "export/characters.csv",
        exporting.export_characters,
        {"extension": "csv"},
        name="characters_csv",
    ),
    path(
        "export/characters.json",
        exporting.export_characters,
        {"extension": "json"},
        name="characters_json",
    ),
    path("export/log.csv", exporting.export_log, {"extension": "csv"}, name="log_csv"),
    path("export/log.md", exporting.export_log, {"extension": "md"}, name="log_markdown"),
    path("export/campaign.json", transfer.export_campaign, name="export_campaign"),
]
urlpatterns = [
    path("c/<id:campaign_id>/", include(in_campaign)),
    path("import/", transfer.import_campaign, name="import_campaign"),
]
