from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from campaigns.models import User
from campaigns.services.accounts import reset_path


class Command(BaseCommand):
    help = "Print a link with which someone can choose a new password, once, within three days."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="+", help="the name that they sign in with")
        parser.add_argument(
            "--url",
            default=settings.PUBLIC_URL or "http://127.0.0.1:8000",
            help="the address at which they reach this server (default: %(default)s)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        name = " ".join(options["name"])
        user = User.objects.named(name).filter(is_active=True).first()
        if user is None:
            raise CommandError(_("No active account is named %(name)s.") % {"name": name})
        self.stdout.write(options["url"].rstrip("/") + reset_path(user))
