from django.urls import include, path

from characters.views import points
from rolls.views import entry_menu, table

in_campaign = [
    path("", table.table, name="table"),
    path("events", table.events, name="events"),
    path("older", table.older, name="older"),
    path("read", table.read, name="mark_read"),
    path("screen/", table.screen, name="screen"),
    path("log/<id:entry_id>/menu", entry_menu.entry_menu, name="entry_menu"),
    path("log/<id:entry_id>/void", entry_menu.void, name="void"),
    path("characters/<id:character_id>/points", points.adjust_points, name="adjust_points"),
    path("characters/<id:character_id>/karma", points.change_karma, name="change_karma"),
    path("characters/<id:character_id>/fate", points.fate_dialog, name="fate_dialog"),
]

urlpatterns = [path("c/<id:campaign_id>/", include(in_campaign))]
