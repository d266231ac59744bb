"""What stands beside the log: the roster, and the things pinned above it."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.models import Campaign, Membership
from characters import access
from characters.models import Character
from rolls.access import may_answer, prompts, waits_for
from rolls.log.prefetch import load_progress
from rolls.models import ExtendedAction, Prompt
from rolls.services.actions import may_abandon

NEW_FOR = timedelta(days=1)
"""How long a player with no character is told how to get one. Some only ever roll plain dice."""


@dataclass(frozen=True, slots=True)
class RosterRow:
    character: Character
    sees_sheet: bool
    controls: bool
    is_mine: bool

    @property
    def heading(self) -> str:
        return self.character.gang or (_("Yours") if self.is_mine else _("Characters"))


@dataclass
class Sidebar:
    """Fetched once for a campaign, then filtered for each member.

    Prompts that closed after `cursor` are fetched too, since their going is a change.
    """

    campaign: Campaign
    cursor: int

    @cached_property
    def characters(self) -> list[Character]:
        in_play = access.in_play(self.campaign)
        characters = self.campaign.characters.filter(in_play | Q(revision__gt=self.cursor))
        return list(characters.select_related("karma", "owner").defer("notes", "gm_notes"))

    @cached_property
    def members(self) -> list[Membership]:
        return list(Membership.objects.present().filter(campaign=self.campaign))

    @cached_property
    def prompts(self) -> list[Prompt]:
        open_ids = self.campaign.prompts.filter(closed_at=None).values("pk")
        changed_ids = self.campaign.prompts.filter(revision__gt=self.cursor).values("pk")
        found = prompts().filter(pk__in=open_ids.order_by().union(changed_ids.order_by()))
        return list(found.prefetch_related("character__traits"))

    @cached_property
    def actions(self) -> list[ExtendedAction]:
        actions = self.campaign.actions.filter(Q(is_open=True) | Q(revision__gt=self.cursor))
        found = list(actions.select_related("entry"))
        load_progress(found)
        return found

    def roster_changed(self, member: Membership) -> bool:
        return self.campaign.shared_revision > self.cursor or any(
            access.last_seen_change(member, character) > self.cursor
            for character in self.characters
        )

    def pinned_changed(self, member: Membership) -> bool:
        return any(action.revision > self.cursor for action in self.actions) or any(
            p.revision > self.cursor and may_answer(member, p) for p in self.prompts
        )

    def roster(self, member: Membership) -> dict[str, Any]:
        rows = [
            RosterRow(
                c, access.sees_sheet(member, c), access.controls(member, c), c.owner_id == member.pk
            )
            for c in self.characters
            if access.knows_of(member, c) and access.is_in_play(self.campaign, c)
        ]
        rows.sort(key=lambda row: not row.is_mine)
        # Unlike `access.shows_karma`, this asks who holds karma now, which costs no query.
        offers_karma = self.campaign.shows_story or any(row.character.karma.value for row in rows)
        return {"roster": rows, "members": self.members, "offers_karma": offers_karma}

    def pinned(self, member: Membership) -> dict[str, Any]:
        answerable = [p for p in self.prompts if not p.closed_at and may_answer(member, p)]
        own = [None, *(c.pk for c in self.characters if access.controls(member, c))]
        return {
            "newcomers": self._newcomers(self.members if member.is_gm else [member]),
            "actions": [
                (a, self.campaign.shows_story and any(map(a.admits, own)), may_abandon(member, a))
                for a in self.actions
                if a.is_open
            ],
            "my_prompts": [p for p in answerable if waits_for(member, p)],
            "others_prompts": [p for p in answerable if not waits_for(member, p)],
        }

    def _newcomers(self, people: list[Membership]) -> list[Membership]:
        owners = {c.owner_id for c in self.characters if access.is_in_play(self.campaign, c)}
        since = timezone.now() - NEW_FOR
        return [p for p in people if not p.is_gm and p.pk not in owners and p.joined_at > since]
