"""Django's admin, for the operator. Every change made there goes through the services."""

from django.contrib import admin
from django.contrib.auth.models import Group
from django.utils.translation import gettext_lazy as _

from campaigns.admin.campaigns import CampaignAdmin, KarmaEntryAdmin, LogEntryAdmin
from campaigns.admin.users import OperatorSignInForm, UserAdmin
from campaigns.models import Campaign, KarmaEntry, LogEntry, User

admin.site.site_header = admin.site.site_title = "Destino"
admin.site.index_title = _("Operating this server")
admin.site.login_form = OperatorSignInForm

admin.site.unregister(Group)
admin.site.register(User, UserAdmin)
admin.site.register(Campaign, CampaignAdmin)
admin.site.register(LogEntry, LogEntryAdmin)
admin.site.register(KarmaEntry, KarmaEntryAdmin)
