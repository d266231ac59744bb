"""Ways to finish the word that is being typed."""

import re
from dataclasses import dataclass

from django.utils.translation import get_language

from rolls.commands.binding import OPTIONS, Binder
from rolls.engine import grammar

MOST = 8


@dataclass(frozen=True, slots=True)
class Suggestion:
    word: str
    line: str


def suggestions(binder: Binder, text: str) -> list[Suggestion]:
    if " #" in text:
        return []
    body = grammar.without_prefix(text)
    head = text[: text.rindex(body)] if body else text.rstrip() + " "
    # A name starts the line or follows a sign. An option follows anything else, after a space.
    # A name may hold a sign itself, so the longest ending that begins a name is taken.
    endings = [body[sign.end() :].lstrip() for sign in re.finditer(r"^|[-+−]", body)]
    keys = [grammar.squash(each) for each in _names(binder)]
    name = next((each for each in endings if _begins_one_of(each, keys)), endings[-1])
    before_name = head + body[: len(body) - len(name)]
    found = [Suggestion(each, before_name + each) for each in _finishing(name, _names(binder))]
    if not found and name and "#" not in name:
        before_word, _space, word = text.rpartition(" ")
        options = _finishing(word, _options(binder, body)) if len(before_word) > len(head) else []
        found = [Suggestion(each, f"{before_word} {each} ") for each in options]
    return found[:MOST]


def _begins_one_of(typed: str, keys: list[str]) -> bool:
    start = grammar.squash(typed)
    return any(key.startswith(start) for key in keys)


def _finishing(typed: str, words: list[str]) -> list[str]:
    start = grammar.squash(typed)
    keys = {word: grammar.squash(word) for word in words}
    return [word for word, key in keys.items() if key.startswith(start) and key != start]


def _names(binder: Binder) -> list[str]:
    if binder.character and binder.character.is_carnevale:
        return [names.get(get_language(), names["en"]) for names in grammar.STATS.values()]
    return [trait.name for trait in binder.traits]


def _options(binder: Binder, body: str) -> list[str]:
    spellings = [grammar.WORDS[option] for option in OPTIONS[binder.ruleset]]
    words = [each[get_language() == "es"] for each in spellings]
    return [word for word in words if word not in body.lower().split()]
