"""Brings an exported campaign in, and reads its log back."""

import io
import re

from config.transfer import restore
from rolls.log.cards import cards_for
from rolls.log.plain_text import entry_lines


def bring_in(person, text):
    return restore.import_campaign(user=person.user, source=io.BytesIO(text.encode()))


def story_of(member):
    cards = cards_for(member, list(member.campaign.entries.order_by("pk")))
    lines = [entry_lines(card) for card in cards]
    return [[re.sub(r" · imported", "", line) for line in each] for each in lines]
