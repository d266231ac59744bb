from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from django.db.models import TextChoices
from django.utils.translation import pgettext_lazy

from rolls.engine.carnevale import Outcome

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Source(TextChoices):
    CORE = "core", pgettext_lazy("source of a rule", "Published rule")
    GAME = "game", pgettext_lazy("source of a rule", "From the wider rulebook")
    RULING = "ruling", pgettext_lazy("source of a rule", "Our ruling")
    OPTION = "option", pgettext_lazy("source of a rule", "House rule")


@dataclass(frozen=True, slots=True)
class Rule:
    """One field for each source, since a published rule often needs a ruling beside it."""

    number: str
    title: "StrOrPromise"
    core: "StrOrPromise" = ""
    game: "StrOrPromise" = ""
    ruling: "StrOrPromise" = ""
    option: "StrOrPromise" = ""
    outcomes: Mapping[Outcome, "StrOrPromise"] = field(default_factory=dict)
    """What each outcome of a named action brings."""

    @property
    def paragraphs(self) -> list[tuple[Source, "StrOrPromise"]]:
        return [(source, text) for source in Source if (text := getattr(self, source))]


@dataclass(frozen=True, slots=True)
class Chapter:
    title: "StrOrPromise"
    rules: tuple[Rule, ...]
