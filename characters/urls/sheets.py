from django.urls import include, path

from characters.views import editing, panel, sheets

of_a_character = [
    path("", sheets.character, name="character"),
    path("edit/", editing.edit_character, name="edit_character"),
    path("history/", sheets.history, name="character_history"),
    path("ledger/", sheets.ledger, name="character_ledger"),
    path("manage", editing.manage_dialog, name="manage_character"),
    path("duplicate", editing.duplicate, name="duplicate_character"),
    path("number", panel.set_cell, name="set_number"),
]

in_campaign = [
    path("characters/", sheets.characters, name="characters"),
    path("characters/new/", editing.new_character, name="new_character"),
    path("characters/print/", sheets.print_characters, name="print_characters"),
    path("characters/act", editing.act_on_characters, name="act_on_characters"),
    path("ledger/", sheets.ledger, name="karma_ledger"),
    path("gm/", panel.gm_panel, name="gm_panel"),
]

urlpatterns = [
    path("c/<id:campaign_id>/", include(in_campaign)),
    path("c/<id:campaign_id>/characters/<id:character_id>/", include(of_a_character)),
]
