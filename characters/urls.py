from django.urls import include, path

from characters.views import editing, exporting, importing, panel, points, sheets

of_a_character = [
    path("", sheets.character, name="character"),
    path("edit/", editing.edit_character, name="edit_character"),
    path("history/", sheets.history, name="character_history"),
    path("ledger/", sheets.ledger, name="character_ledger"),
    path("manage", editing.manage_dialog, name="manage_character"),
    path("duplicate", editing.duplicate, name="duplicate_character"),
    path("number", panel.set_cell, name="set_number"),
    path("points", points.adjust_points, name="adjust_points"),
    path("karma", points.change_karma, name="change_karma"),
    path("fate", points.karma_dialog, name="karma_dialog"),
]

in_campaign = [
    path("characters/", sheets.characters, name="characters"),
    path("characters/new/", editing.new_character, name="new_character"),
    path("characters/print/", sheets.print_characters, name="print_characters"),
    path("characters/act", editing.act_on_characters, name="act_on_characters"),
    path("ledger/", sheets.ledger, name="karma_ledger"),
    path("gm/", panel.gm_panel, name="gm_panel"),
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
]

urlpatterns = [
    path("c/<id:campaign_id>/", include(in_campaign)),
    path("c/<id:campaign_id>/characters/<id:character_id>/", include(of_a_character)),
]
