"""A call in words: what the GM asked for, and how each character has answered."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from campaigns.models import LogEntry
from campaigns.text import isolated, signed
from rolls.models import CalledCharacter
from rolls.models.call import CallTerms
from rolls.presenters.carnevale import stat_name
from rolls.presenters.carnevale_result import verdicts
from rolls.presenters.narrative import NarrativeCard, band_name


@dataclass(frozen=True, slots=True)
class Reply:
    name: str
    verdict: str
    outcome: str = ""
    detail: str = ""
    remarks: tuple[str, ...] = ()


def terms_text(terms: CallTerms) -> str:
    names = [stat_name(terms.stat)] if terms.is_carnevale else [terms.attribute, terms.skill]
    pool = " + ".join(isolated(name) for name in names if name)
    parts = [f"{pool} {signed(terms.modifier)}" if terms.modifier else pool]
    if terms.is_carnevale:
        parts.append(_("target %(target)d") % {"target": terms.difficulty})
    else:
        facts = {"difficulty": terms.difficulty, "band": band_name(terms.difficulty)}
        parts.append(_("difficulty %(difficulty)d (%(band)s)") % facts)
    if terms.needed > 1:
        parts.append(_("needs %(count)d successes") % {"count": terms.needed})
    if terms.conviction:
        parts.append(_("conviction may be wagered"))
    return " · ".join(parts)


@dataclass(frozen=True)
class CallCard:
    call: LogEntry
    sees_hidden_answers: bool

    @property
    def terms(self) -> str:
        return terms_text(CallTerms.of(self.call))

    @cached_property
    def replies(self) -> list[Reply]:
        return [self._reply(called) for called in self.call.called.all()]

    @property
    def tally(self) -> str:
        everyone = self.call.called.all()
        waiting = sum(not (called.answer_id or called.has_declined) for called in everyone)
        if self.call.voided_at:
            return ""
        if not waiting:
            return _("Everyone has answered.")
        message = ngettext(
            "Waiting for %(count)d answer.", "Waiting for %(count)d answers.", waiting
        )
        return message % {"count": waiting}

    def lines(self) -> Iterator[str]:
        yield self.terms
        for reply in self.replies:
            said = [reply.verdict, reply.detail, *reply.remarks]
            yield f"{reply.name}: {' · '.join(filter(None, said))}"

    def _reply(self, called: CalledCharacter) -> Reply:
        name, answer = called.character_name, called.answer
        remarks = [_("the GM stood in")] if called.by_stand_in else []
        if called.has_declined:
            return Reply(name, pgettext("a call", "declined"), remarks=tuple(remarks))
        if answer is None:
            return Reply(name, _("called off") if self.call.voided_at else _("waiting…"))
        if answer.voided_at:
            return Reply(name, pgettext("a roll", "voided"))
        if not (answer.is_public or self.sees_hidden_answers):
            return Reply(name, pgettext("a call", "answered"))
        roll = answer.rolls.all()[0]
        if roll.by_hand:
            remarks.append(_("entered by hand"))
        if exchanges := answer.exchanges.all():
            verdict = verdicts(exchanges[0].load())[0]
            return Reply(name, verdict.name, roll.outcome, verdict.detail, tuple(remarks))
        view = NarrativeCard.of(roll)
        return Reply(name, view.verdict, roll.outcome, view.detail, tuple(remarks))
