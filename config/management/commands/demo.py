import json
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.utils import translation

from config.demo import create_demo
from config.storage.schema import prepare_database


class Command(BaseCommand):
    help = "Adds a demo campaign with both rule sets: a GM, two players and some history."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print only JSON")
        parser.add_argument(
            "--language",
            choices=[code for code, _name in settings.LANGUAGES],
            default=settings.LANGUAGE_CODE,
            help="the language of the characters and their story",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        with translation.override(options["language"]):
            seats = create_demo()
        campaign = seats[0].member.campaign
        table = campaign.get_absolute_url()
        users = [
            {
                "username": seat.member.name,
                "password": seat.password,
                "role": str(seat.member.role),
                "token": seat.token,
            }
            for seat in seats
        ]
        if options["json"]:
            self.stdout.write(json.dumps({"campaign": campaign.pk, "table": table, "users": users}))
            return
        self.stdout.write(f"Added a demo campaign at {table}. Start Destino and sign in as:\n\n")
        self.stdout.write(f"  {'Role':<8}{'Name':<13}Password")
        for user in users:
            self.stdout.write(f"  {user['role']:<8}{user['username']:<13}{user['password']}")
