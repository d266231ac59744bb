"""Every address of the project, with a request that it accepts and who may send it."""

import json
from copy import deepcopy
from dataclasses import dataclass, field
from functools import reduce
from urllib.parse import urlencode

from django.db import transaction
from django.test import Client
from django.urls import reverse

from campaigns.services.tokens import create_token
from tests.cast import PASSWORD

OK, SIGN_IN, NO_TOKEN, FORBIDDEN, NOT_FOUND = "ok", "sign in", 401, 403, 404
# The owner is the player whose character, roll or prompt the address names.
PEOPLE = ("gm", "owner", "other player", "outsider", "signed out")
ANYONE = (OK, OK, OK, OK, OK)
SIGNED_IN = (OK, OK, OK, OK, SIGN_IN)
MEMBERS = (OK, OK, OK, NOT_FOUND, SIGN_IN)
OWNER_OR_GM = (OK, OK, FORBIDDEN, NOT_FOUND, SIGN_IN)
GM = (OK, FORBIDDEN, FORBIDDEN, NOT_FOUND, SIGN_IN)
AUTHOR = (FORBIDDEN, OK, FORBIDDEN, NOT_FOUND, SIGN_IN)
ROLLER = (422, OK, 422, NOT_FOUND, SIGN_IN)
NOT_THE_LAST_GM = (422, OK, OK, NOT_FOUND, SIGN_IN)
OPERATOR = (SIGN_IN,) * 5
ANY_TOKEN = (OK, OK, OK, OK, NO_TOKEN)
MEMBERS_TOKEN = (OK, OK, OK, NOT_FOUND, NO_TOKEN)


@dataclass
class Try:
    """`args` and the values of `data` that start with a dot name parts of the `Evening`."""

    method: str
    route: str
    expected: tuple
    args: tuple = ()
    data: dict = field(default_factory=dict)

    def address(self, evening):
        campaign = (evening.table.campaign,) if self.route in CAMPAIGN_ROUTES else ()
        return reverse(self.route, args=[filled_in(evening, arg) for arg in campaign + self.args])

    def fields(self, evening):
        return {name: filled_in(evening, value) for name, value in self.data.items()}


def get(route, expected, *args, **data):
    return Try("get", route, expected, args, data)


def post(route, expected, *args, **data):
    return Try("post", route, expected, args, data)


NEWCOMER = {"username": "nadia", "password": PASSWORD}
OUTSIDE_A_CAMPAIGN = [
    *(get(route, ANYONE) for route in ("home", "signup", "login", "odds", "rules", "healthz")),
    post("signup", ANYONE, **NEWCOMER),
    post("login", ANYONE, username="pau", password=PASSWORD),
    post("logout", ANYONE),
    post("set_language", ANYONE, language="es"),
    get("join", ANYONE, ".invitation.secret"),
    post("join", ANYONE, ".invitation.secret", **NEWCOMER),
    get("shared_roll", ANYONE, ".link.secret"),
    get("become_operator", ANYONE, ".operator_secret"),
    post("become_operator", ANYONE, ".operator_secret", **NEWCOMER),
    get("reset_password", ANYONE, ".reset_user", ".reset_secret"),
    *(get(route, SIGNED_IN) for route in ("account", "delete_account", "import_campaign")),
    get("new_campaign", SIGNED_IN),
    post("new_campaign", SIGNED_IN, name="Another", uses_narrative="on"),
    post("account", SIGNED_IN, password=PASSWORD, new_password="another long password"),
    post("delete_account", SIGNED_IN, password=PASSWORD),
    post("new_token", SIGNED_IN, name="Another"),
    post("revoke_token", SIGNED_IN, ".token"),
    get("admin:index", OPERATOR),
    get("download_backup", OPERATOR),
    get("api:openapi-view", ANYONE),
    get("api:openapi-json", ANYONE),
    get("api:api-root", (NOT_FOUND,) * 5),
    post("api:resolve", ANYONE, ruleset="narrative", faces=[7]),
    post("api:exact_odds", ANYONE, ruleset="narrative", dice=2),
    post("api:matchup_odds", ANYONE, attacker={}, defender={}),
    get("api:list_campaigns", ANY_TOKEN),
]
HOUSE_RULES = {"opposed_rule": "aces", "karma_rule": "one"}
MEMBERS_PAGES = (
    *("table", "events", "screen", "roller", "voices", "log", "members", "statistics"),
    *("characters", "new_character", "print_characters", "karma_ledger", "import_characters"),
    *("characters_csv", "characters_json", "log_csv", "log_markdown", "command_hints"),
    *("preview_narrative", "preview_carnevale", "deal_damage", "start_action"),
)
GM_PAGES = ("gm_panel", "campaign_settings", "delete_campaign", "export_campaign", "new_game")
SHEET_PAGES = ("edit_character", "manage_character", "character_history", "character_ledger")
IN_A_CAMPAIGN = [
    *(get(route, MEMBERS) for route in MEMBERS_PAGES),
    *(get(route, GM) for route in GM_PAGES),
    get("export_compressed_campaign", GM),
    # The campaign and its people
    post("campaign_settings", GM, name="Renamed", uses_narrative="on", **HOUSE_RULES),
    post("delete_campaign", GM, typed_name="The Drowned Bell"),
    post("archive", GM, archived="on"),
    post("invite", GM),
    post("revoke_invitation", GM, ".invitation"),
    get("change_role", GM, ".table.player.member"),
    post("change_role", GM, ".table.player.member", role="gm"),
    get("remove_member", GM, ".table.player.member"),
    post("remove_member", GM, ".table.player.member"),
    post("leave", NOT_THE_LAST_GM),
    # Characters
    get("character", MEMBERS, ".maite"),
    *(get(route, OWNER_OR_GM, ".maite") for route in SHEET_PAGES),
    post("duplicate_character", OWNER_OR_GM, ".maite", copies=1),
    post("act_on_characters", OWNER_OR_GM, do="retire", character=".maite"),
    post("act_on_characters", GM, do="restore", character=".ottavia"),
    post("adjust_points", OWNER_OR_GM, ".ottavia", field="life_left", by=-1),
    post("adjust_points", GM, ".maite", field="conviction", by=1),
    post("set_number", GM, ".ottavia", field="move", seen=4, value=5),
    post("change_karma", GM, ".maite", do="grant"),
    get("karma_dialog", GM, ".maite"),
    get("import_template", MEMBERS, "carnevale"),
    post("import_characters", MEMBERS, text="Name: Iker\nAttributes\nWits: 2"),
    post("confirm_import", MEMBERS, source=".carried_file", **{"choice-0": "add"}),
    # Rolling
    post("roll_narrative", MEMBERS, dice=2),
    post("roll_narrative_again", ROLLER, ".roll"),
    post("roll_carnevale", MEMBERS, action="basic", dice=2),
    post("roll_carnevale_again", ROLLER, ".leap"),
    get("saved_rolls", OWNER_OR_GM, ".maite"),
    post("saved_rolls", OWNER_OR_GM, ".maite", name="Think", command="wits"),
    get("saved_buttons", OWNER_OR_GM, ".maite"),
    post("roll_saved", OWNER_OR_GM, ".maite", ".saved"),
    post("delete_saved_roll", OWNER_OR_GM, ".maite", ".saved"),
    # A fight
    get("preview_step", OWNER_OR_GM, ".step"),
    post("take_step", OWNER_OR_GM, ".step", **{"pass": "1"}),
    post("call_off_step", (422, 422, FORBIDDEN, NOT_FOUND, SIGN_IN), ".step"),
    post("cancel_exchange", GM, ".step"),
    post("new_game", GM, gangs=":Bells"),
    post("deal_damage", MEMBERS, victims=".ottavia", damage=1),
    post("new_round", GM),
    # The narrator's tools
    get("call_for_roll", GM),
    post("call_for_roll", GM, attribute="Wits", difficulty=7),
    # A player must name a character of their own.
    post("start_action", (OK, 422, 422, NOT_FOUND, SIGN_IN), name="Bail the boat", needed=5),
    get("preview_answer", OWNER_OR_GM, ".call"),
    post("answer_call", OWNER_OR_GM, ".call"),
    post("decline_call", OWNER_OR_GM, ".call"),
    get("contribute", MEMBERS, ".action"),
    post("contribute", MEMBERS, ".action", dice=2),
    get("preview_contribution", MEMBERS, ".action"),
    post("adjust_action", GM, ".action", name="Pick the vault", needed=9),
    post("abandon_action", GM, ".action"),
    post("reveal", GM, ".hidden"),
    post("rejudge", GM, ".roll", **{"rejudge-difficulty": 8}),
    post("void", GM, ".roll", **{"void-reason": "No"}),
    # The log
    get("older", MEMBERS, entry=".roll"),
    post("mark_read", MEMBERS, entry=".roll"),
    get("entry", MEMBERS, ".roll"),
    get("entry_menu", MEMBERS, ".roll"),
    post("say", MEMBERS, text="Hello"),
    post("say", GM, text="Night falls", voice="narration"),
    post("retract", OWNER_OR_GM, ".words"),
    post("flourish", AUTHOR, ".roll", text="With a bow"),
    post("share", OWNER_OR_GM, ".roll"),
    post("unshare", OWNER_OR_GM, ".roll"),
    # The API
    *(get(f"api:{route}", MEMBERS_TOKEN) for route in ("get_campaign", "list_characters")),
    *(get(f"api:{route}", MEMBERS_TOKEN) for route in ("read_karma", "read_log")),
    get("api:get_character", MEMBERS_TOKEN, ".maite"),
    post("api:roll", MEMBERS_TOKEN, command="5@6", ruleset="narrative"),
]

CAMPAIGN_ROUTES = {attempt.route for attempt in IN_A_CAMPAIGN}


def filled_in(evening, value):
    if isinstance(value, str) and value.startswith("."):
        value = reduce(getattr, value.split(".")[1:], evening)
    return getattr(value, "pk", value)


class Visitor:
    """A person, or nobody, whose every request is undone afterwards."""

    def __init__(self, person):
        self.client, self.bearer = Client(), {}
        if person:
            self.client.force_login(person.user)
            self.bearer = {"Authorization": f"Bearer {create_token(user=person.user, name='bot')}"}
        self.cookies = self.client.cookies

    def sends(self, attempt, address, fields, headers=None):
        # A copy, or signing out would last longer than its request.
        self.client.cookies = deepcopy(self.cookies)
        body = urlencode(fields, doseq=True, errors="surrogatepass")
        kind, headers = "application/x-www-form-urlencoded", headers or {}
        if attempt.route.startswith("api:"):
            self.client.cookies.clear()
            headers = headers | self.bearer
            if attempt.method == "post":
                body, kind = json.dumps(fields), "application/json"
        with transaction.atomic():
            if attempt.method == "post":
                response = self.client.post(address, body, kind, headers=headers)
            else:
                response = self.client.get(address, QUERY_STRING=body, headers=headers)
            transaction.set_rollback(True)
        return response
