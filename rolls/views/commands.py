"""One-line rolls in the table's text box, and each character's saved ones."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import trigger_client_event

from campaigns.errors import Refused
from campaigns.models import LogEntry, Membership, Visibility
from campaigns.view_helpers import accepted_once, cleaned, done, member_view, once, page
from characters.access import chosen_character, controlled_character
from characters.models import Character
from rolls.commands.binding import Binder
from rolls.commands.saved import saved_order
from rolls.commands.suggestions import suggestions
from rolls.engine import grammar
from rolls.forms.commands import RollerForm, SavedRollForm, VisibilityForm
from rolls.models import SavedRoll
from rolls.presenters.commands import preview_of
from rolls.services import commands

CHANGED = "saved-rolls-changed"


def roll_typed(request: HttpRequest, member: Membership, text: str) -> LogEntry:
    """For the text box's view, which hands over the lines that are rolls."""
    return commands.roll_line(member=member, text=text, **cleaned(RollerForm(request.POST)))


@member_view
@require_safe
def hints(request: HttpRequest, member: Membership) -> HttpResponse:
    """Under the text box: what the line would throw or why it would not, and ways to finish it."""
    text = request.GET.get("text", "")[: grammar.MAX_LENGTH + 1]
    context: dict[str, Any] = {"line": grammar.without_prefix(text)}
    try:
        roller = cleaned(RollerForm(request.GET))
        character_id = roller.pop("character_id")
        character = chosen_character(member, character_id) if character_id else None
        binder = Binder(member.campaign, character, **roller)
        context |= {"binder": binder, "visibility": Visibility(binder.visibility)}
        context["suggestions"] = suggestions(binder, text)
        context["preview"] = preview_of(member, binder.order(text))
    except Refused as refusal:
        context["problem"] = refusal.message
    return page(request, member, "rolls/command_hints.html", **context)


@member_view
@require_http_methods(["GET", "POST"])
def saved_rolls(request: HttpRequest, member: Membership, character_id: int) -> HttpResponse:
    character = controlled_character(member, character_id)
    if request.method == "GET":
        command, _hash, label = request.GET.get("line", "").partition("#")
        initial = {"name": label.strip(), "command": command.strip()}
        return _dialog(request, member, character, SavedRollForm(initial=initial))
    form = SavedRollForm(request.POST)

    def act() -> object:
        return commands.save_roll(member=member, character_id=character_id, **form.cleaned_data)

    if accepted_once(request, member, form, act):
        return trigger_client_event(done(request, member), CHANGED)
    return _dialog(request, member, character, form)


@member_view
@require_safe
def saved_buttons(request: HttpRequest, member: Membership, character_id: int) -> HttpResponse:
    character = controlled_character(member, character_id)
    return page(request, member, "rolls/saved_buttons.html", character=character)


@member_view
@require_POST
def delete_saved(
    request: HttpRequest, member: Membership, character_id: int, saved_id: int
) -> HttpResponse:
    ids = {"character_id": character_id, "saved_id": saved_id}
    once(request, member, lambda: commands.delete_saved_roll(member=member, **ids))
    character = controlled_character(member, character_id)
    return trigger_client_event(_dialog(request, member, character, SavedRollForm()), CHANGED)


@member_view
@require_POST
def roll_saved(
    request: HttpRequest, member: Membership, character_id: int, saved_id: int
) -> HttpResponse:
    asked = cleaned(VisibilityForm(request.POST))
    asked |= {"character_id": character_id, "saved_id": saved_id}
    once(request, member, lambda: commands.roll_saved(member=member, **asked))
    return done(request, member)


def _dialog(
    request: HttpRequest, member: Membership, character: Character, form: SavedRollForm
) -> HttpResponse:
    form.auto_id = "saved-%s"
    rolls = character.saved_rolls.prefetch_related("traits__trait")
    rows = [(saved, _summary(member, saved)) for saved in rolls]
    return page(
        request, member, "rolls/saved_rolls.html", character=character, rows=rows, form=form
    )


def _summary(member: Membership, saved: SavedRoll) -> str:
    """A summary of what the saved roll would throw with the sheet as it is now."""
    try:
        preview = preview_of(member, saved_order(member.campaign, saved))
    except Refused as refusal:
        return refusal.message
    return " · ".join([preview.pool, *preview.conditions])
