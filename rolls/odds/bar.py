"""The small stacked bar on roll forms and prompts, drawn by `rolls/odds_bar.html`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from django.utils.translation import gettext as _

from rolls.engine import narrative
from rolls.engine.carnevale import Outcome
from rolls.engine.errors import RuleError
from rolls.engine.exchange import machine, turns
from rolls.engine.exchange.state import ACTIVE, TARGET, Exchange, Fighter, Need
from rolls.engine.exchange.steps import Declare
from rolls.engine.extended import NOT_STARTED, Goal, Progress
from rolls.engine.narrative import Terms
from rolls.engine.odds import (
    CarnevaleOdds,
    ExchangeOdds,
    chance_of_finishing,
    exchange_odds,
    narrative_odds,
)
from rolls.engine.odds.consequences import befalls_the_roller
from rolls.engine.odds.exchange import with_parry, with_rerolls
from rolls.odds.figures import change, decimal, length, percent
from rolls.odds.names import outcome_name

MAX_STRIPS = 2
"""Any more would push the roll button off a phone's screen."""


@dataclass(frozen=True, slots=True)
class Segment:
    outcome: str
    name: str
    percent: str
    x: str
    width: str


@dataclass(frozen=True, slots=True)
class Strip:
    segments: tuple[Segment, ...]
    caption: str = ""


@dataclass(frozen=True, slots=True)
class Bar:
    strips: tuple[Strip, ...]
    """There is one strip, or one for each of several opponents, the hardest to beat first."""
    notes: tuple[str, ...]


def narrative_bar(
    dice: int,
    terms: Terms,
    *,
    conviction: int = 0,
    goal: Goal | None = None,
    so_far: Progress = NOT_STARTED,
) -> Bar:
    """`dice` includes the wager. `conviction` is the most that may be wagered on this roll."""
    odds = narrative_odds(dice, terms)
    notes = list(_wager_notes(dice, terms, conviction))
    if odds.karma:
        notes.append(_("Chance of gaining karma: %(chance)s.") % {"chance": percent(odds.karma)})
    if goal and (finish := chance_of_finishing(dice, terms, goal, so_far)) is not None:
        note = _("Chance of completing the action with rolls like this one: %(chance)s.")
        notes.append(note % {"chance": percent(finish)})
    return Bar((strip(odds.outcomes),), tuple(notes))


def carnevale_bar(
    state: Exchange,
    seat: int = ACTIVE,
    *,
    protection: Fighter | None = None,
    in_cover: bool = False,
    rerolling: tuple[int, ...] | None = None,
    parrying: tuple[int, ...] | None = None,
    may_add_will: bool = True,
) -> Bar:
    """The active player's outcomes, with notes for whoever sits at `seat`.

    `protection` is an attack's target, rated by Protection. At a re-roll or a Parry, `rerolling`
    or `parrying` holds the dice chosen; by default, those that the prompt suggests.
    """
    opponents = [seat] if seat != ACTIVE else list(state.opposing_seats) or [TARGET]

    def odds(of: Exchange, opponent: int | None = None) -> ExchangeOdds:
        opponent = opponent or opponents[0]
        return exchange_odds(of, opponent=opponent, protection=protection, in_cover=in_cover)

    opponents = sorted(opponents, key=lambda at: odds(state, at).success)
    notes = []
    if seat == TARGET and state.active.next is Need.PARRY:
        chosen = turns.suggested_parry(state) if parrying is None else parrying
        passing, state = with_parry(state, ()), with_parry(state, chosen)
        if chosen:
            gain = _gain(state, seat, odds(passing), odds(state))
            notes.append(_("Parrying: %(gain)s.") % {"gain": gain})
    elif seat < len(state.sides) and state.sides[seat].next is Need.REROLL:
        chosen = turns.suggested_rerolls(state, seat) if rerolling is None else rerolling
        passing, state = with_rerolls(state, seat, ()), with_rerolls(state, seat, chosen)
        if chosen:
            gain = _gain(state, seat, odds(passing), odds(state))
            notes.append(_("Re-rolling: %(gain)s.") % {"gain": gain})
    elif may_add_will and (bolder := _with_more_will(state, seat)) is not None:
        gain = _gain(state, seat, odds(state), odds(bolder))
        will = bolder.sides[seat].declared.will
        notes.append(_("Will %(will)d: %(gain)s.") % {"will": will, "gain": gain})
    if not notes or _unharmed(odds(state)):  # A certain loss adds nothing to the average above.
        notes.extend(life_notes(odds(state), own=seat != ACTIVE or befalls_the_roller(state)))
    notes.extend(fate_notes(odds(state)))
    if len(opponents) > MAX_STRIPS:
        notes.append(_("The other opponents are no harder to beat."))
    shown = opponents[:MAX_STRIPS]
    strips = (strip(odds(state, at).outcomes, _caption(state, seat, at)) for at in shown)
    return Bar(tuple(strips), tuple(notes))


def strip(outcomes: Mapping[Any, Fraction], caption: str = "") -> Strip:
    """The best outcome comes first, and what cannot happen is left out."""
    segments, x = [], Fraction()
    for outcome, chance in reversed(list(outcomes.items())):
        if chance:
            name = outcome_name(outcome)
            segments.append(Segment(outcome, name, percent(chance), length(x), length(chance)))
        x += chance
    return Strip(tuple(segments), caption)


def _wager_notes(dice: int, terms: Terms, conviction: int) -> Iterator[str]:
    def success(pool: int) -> Fraction:
        return narrative_odds(pool, terms).outcomes[narrative.Outcome.SUCCESS]

    if terms.wager:
        note = _("Chance of losing the wager: %(chance)s.")
        yield note % {"chance": percent(1 - success(dice))}
    if terms.wager < conviction and dice < narrative.MAX_DICE:
        after = success(dice + 1)
        note = _("Wager %(wager)d: %(before)s → %(after)s. Chance of losing it: %(risk)s.")
        yield note % {
            "wager": terms.wager + 1,
            "risk": percent(1 - after),
            **change(success(dice), after),
        }


def _with_more_will(state: Exchange, seat: int) -> Exchange | None:
    if seat >= len(state.sides) or state.sides[seat].has_thrown:
        return None
    side = state.sides[seat]
    bolder = replace(side.declared, will=side.declared.will + 1)
    try:
        return machine.declared(state, Declare(seat, side.fighter, bolder))
    except RuleError:
        return None


def _gain(state: Exchange, seat: int, before: CarnevaleOdds, after: CarnevaleOdds) -> str:
    """Describe only the chances that change."""
    if seat != ACTIVE:
        message = _("you hold them off %(before)s → %(after)s")
        changes = [(message, change(1 - before.success, 1 - after.success))]
        changes.append((_("average Life lost %(before)s → %(after)s"), _means(before, after)))
    elif befalls_the_roller(state):
        changes = [
            (_("unharmed %(before)s → %(after)s"), change(_unharmed(before), _unharmed(after))),
            (_("average Life lost %(before)s → %(after)s"), _means(before, after)),
        ]
    elif before.life_lost is not None:
        changes = [
            (_("a hit %(before)s → %(after)s"), change(before.success, after.success)),
            (_("average Life taken %(before)s → %(after)s"), _means(before, after)),
        ]
    else:
        changes = [(_("success %(before)s → %(after)s"), change(before.success, after.success))]
        if before.success == after.success:
            criticals = (odds.outcomes[Outcome.CRITICAL] for odds in (before, after))
            changes = [(_("a Critical %(before)s → %(after)s"), change(*criticals))]
    moved = [text % figures for text, figures in changes if figures["before"] != figures["after"]]
    return ", ".join(moved) or _("the odds hardly change")


def _means(before: CarnevaleOdds, after: CarnevaleOdds) -> dict[str, str]:
    return {"before": decimal(before.mean_life_lost), "after": decimal(after.mean_life_lost)}


def life_notes(odds: CarnevaleOdds, *, own: bool) -> Iterator[str]:
    """`own` is for a reader whose own character stands to lose the Life."""
    if odds.life_lost is None:
        return
    if own:
        note = _("Chance of losing Life: %(chance)s (%(mean)s on average).")
    else:
        note = _("Chance that the target loses Life: %(chance)s (%(mean)s on average).")
    yield note % {"chance": percent(1 - _unharmed(odds)), "mean": decimal(odds.mean_life_lost)}


def fate_notes(odds: ExchangeOdds) -> Iterator[str]:
    if odds.casualty:
        yield _("Casualty: %(chance)s.") % {"chance": percent(odds.casualty)}
    if odds.stunned:
        yield _("Stunned: %(chance)s.") % {"chance": percent(odds.stunned)}


def _unharmed(odds: CarnevaleOdds) -> Fraction:
    return (odds.life_lost or {}).get(0, Fraction())


def _caption(state: Exchange, seat: int, opponent: int) -> str:
    if seat != ACTIVE:
        return _("The roll against you")
    if len(state.opponents) > 1 and (name := state.sides[opponent].fighter.name):
        return _("Against %(name)s") % {"name": name}
    return ""
