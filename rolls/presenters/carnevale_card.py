"""A Carnevale card: one section for each exchange on it, then what the sheets gained or lost."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaigns.models import LogEntry
from campaigns.text import isolated, signed
from characters.models import SheetChange
from rolls.engine.carnevale import is_ace
from rolls.engine.exchange import outcome
from rolls.engine.exchange.state import ACTIVE, DESTINY, TARGET, Exchange, Need
from rolls.log_data import RollData
from rolls.models import Prompt
from rolls.presenters import carnevale as words
from rolls.presenters.carnevale_result import Verdict, explanation, verdicts
from rolls.presenters.narrative import ShownDie, dice_count
from rolls.services.damage import damage_dealt
from rolls.services.exchanges import turn_of


@dataclass(frozen=True, slots=True)
class Hand:
    """One side's dice. A die that was re-rolled is a pair: its first face, then its second."""

    name: str
    pool: str
    dice: list[list[ShownDie]]


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    hands: Sequence[Hand] = ()
    verdicts: Sequence[Verdict] = ()
    notes: Sequence[str] = ()
    effect: str = ""
    """A cast spell's own text."""
    waiting: Sequence[str] = ()

    def lines(self) -> Iterator[str]:
        yield self.title
        for hand in self.hands:
            yield f"{hand.name}: {hand.pool}" if hand.name else hand.pool
            if hand.dice:
                yield ", ".join(" → ".join(map(_as_text, group)) for group in hand.dice)
        yield from map(str, self.verdicts)
        yield from self.waiting


def section_of(
    state: Exchange, prompts: Sequence[Prompt] = (), *, is_void: bool = False
) -> Section:
    if state.blow.direct:
        return Section(words.title(state))
    seats = [seat for seat, side in enumerate(state.sides) if side.next is not Need.DECLARE]
    notes = list(explanation(state)) if state.settled else []
    if state.cancelled or (is_void and not state.settled):
        notes.append(_("Called off before it was settled."))
    notes += dict.fromkeys(_stand_in(state, prompt) for prompt in prompts if prompt.stand_in)
    return Section(
        title=words.title(state),
        hands=[
            _hand(state, seat) for seat in (seats[::-1] if state.defender_goes_first else seats)
        ],
        verdicts=verdicts(state) if state.settled else (),
        notes=notes,
        effect=state.spell.effect if outcome.is_cast(state) else "",
        waiting=[_waiting(state, prompt) for prompt in prompts if not prompt.closed_at],
    )


def _hand(state: Exchange, seat: int) -> Hand:
    side = state.sides[seat]
    pool = [words.pool_sum(state, seat), *words.conditions(state, seat)]
    if state.defender_goes_first and seat == ACTIVE and state.sides[TARGET].next is None:
        facts = {
            "aces": words.aces(state.aces(TARGET)),
            "dice": dice_count(state.dice_to_throw(seat)),
        }
        pool.append(_("less %(aces)s of the opponent: %(dice)s") % facts)
    groups = []
    for position, face in enumerate(side.faces):
        groups.append([shown_die(state, seat, position, face)])
        if side.second_faces and position in side.rerolled:
            old = ShownDie(side.thrown[position], "old", pgettext("a die", "re-rolled"))
            groups[-1].insert(0, old)
    name = isolated(words.name_at(state, seat)) if state.opponents else ""
    return Hand(name, " · ".join(pool), groups)


def shown_die(state: Exchange, seat: int, position: int, face: int) -> ShownDie:
    scores = is_ace(face, state.target)
    if seat == ACTIVE and position == DESTINY:
        if scores:
            return ShownDie(face, "destiny hit", pgettext("a die", "Destiny, Ace"))
        return ShownDie(face, "destiny", pgettext("a die", "Destiny"))
    return ShownDie(face, "hit", pgettext("a die", "Ace")) if scores else ShownDie(face)


def _as_text(die: ShownDie) -> str:
    return f"{die.face} ({die.note})" if die.note else str(die.face)


def _stand_in(state: Exchange, prompt: Prompt) -> str:
    facts = {"gm": prompt.stand_in, "name": words.name_at(state, turn_of(prompt).seat)}
    return _("%(gm)s, as GM, took a step for %(name)s.") % facts


def _waiting(state: Exchange, prompt: Prompt) -> str:
    turn, player = turn_of(prompt), prompt.addressee or _("GM")
    character = state.fighters[turn.seat].name
    declaring = (
        _("Waiting for %(name)s to declare Will and modifiers.")
        if state.opponents
        else _("Waiting for %(name)s to roll Protection.")
    )
    return {
        Need.DECLARE: declaring,
        Need.THROW: _("Waiting for %(name)s to enter their dice."),
        Need.REROLL: _("Waiting for %(name)s to choose re-rolls."),
        Need.RETHROW: _("Waiting for %(name)s to enter the re-rolled dice."),
        Need.OPPORTUNITY: _("Waiting for %(name)s to take or pass up an Attack of Opportunity."),
    }[turn.need] % {"name": f"{character} ({player})" if character else player}


@dataclass(frozen=True)
class CarnevaleCard:
    entry: LogEntry
    states: list[Exchange]

    @classmethod
    def of(cls, entry: LogEntry) -> "CarnevaleCard":
        return cls(entry, [exchange.load() for exchange in entry.exchanges.all()])

    @cached_property
    def sections(self) -> list[Section]:
        prompts = self.entry.prompts.all()
        return [
            section_of(
                state,
                [prompt for prompt in prompts if prompt.exchange_id == row.pk],
                is_void=bool(self.entry.voided_at),
            )
            for row, state in zip(self.entry.exchanges.all(), self.states, strict=True)
        ]

    @property
    def waiting(self) -> list[str]:
        return [line for section in self.sections for line in section.waiting]

    @property
    def tone(self) -> str:
        if self.waiting:
            return "waiting"
        has_verdict = self.sections[0].verdicts and not RollData.of(self.entry).deals_damage
        return outcome.reading(self.states[0]).outcome if has_verdict else ""

    @property
    def verdict(self) -> str:
        """The first roll's result in a few words, or what it waits for."""
        first = self.sections[0]
        return " ".join(
            [*map(str, first.verdicts)] or first.waiting or first.notes or [first.title]
        )

    @property
    def by_hand(self) -> bool:
        return any(state.by_hand for state in self.states)

    @property
    def damage_dealt(self) -> LogEntry | None:
        return damage_dealt(self.entry)

    @property
    def changes(self) -> list[SheetChange]:
        return [change for change in self.entry.sheet_changes.all() if not change.is_refund]

    @cached_property
    def costs(self) -> list[str]:
        return [_cost(change) for change in self.changes]

    @cached_property
    def casualties(self) -> list[str]:
        """C21: a character at 0 Life is a casualty. Returns a sentence for each that fell here."""
        return [
            _("%(name)s is a casualty.") % {"name": change.character}
            for change in self.changes
            if change.field == "life_left" and change.amount and not change.after
        ]

    @property
    def sentence(self) -> str:
        """What a screen reader hears: where the card has got to."""
        latest = [section for section in self.sections if section.verdicts][-1:]
        results = [f"{each.title}: {verdict}." for each in latest for verdict in each.verdicts]
        return " ".join([*results, *self.costs, *self.casualties, *self.waiting]) or self.verdict

    def lines(self) -> list[str]:
        """The card as plain text."""
        told = [line for section in self.sections for line in section.lines()]
        return [*told, *self.costs, *self.casualties]


def _cost(change: SheetChange) -> str:
    facts = {
        "name": change.character,
        "points": change.label,
        "amount": signed(change.amount),
        "left": change.after,
    }
    if change.field == "stunned":
        message = _("%(name)s is Stunned.") if change.amount else _("%(name)s was already Stunned.")
    elif change.character.is_off_stage:
        message = _("%(name)s: %(points)s %(amount)s.")
    elif change.amount:
        message = _("%(name)s: %(points)s %(amount)s, leaving %(left)d.")
    else:
        message = _("%(name)s: %(points)s stays at %(left)d, its limit.")
    return message % facts
