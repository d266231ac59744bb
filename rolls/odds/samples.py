"""Rolls that belong to no campaign, drawn by the body of a real card in `rolls/sample.html`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rolls.engine.carnevale import Kind
from rolls.engine.dice import Dice
from rolls.engine.exchange import machine, outcome, setups, turns
from rolls.engine.exchange.state import (
    ACTIVE,
    Attack,
    Blow,
    Declaration,
    Exchange,
    Fighter,
    Need,
    Offer,
    Side,
    Weapon,
    protection_against,
)
from rolls.engine.exchange.steps import Declare, Parry, Poison, Protect, Reroll, Step
from rolls.engine.narrative import Terms
from rolls.engine.odds import CarnevaleQuestion, Pool
from rolls.odds.matchup import Matchup
from rolls.plans.narrative import NarrativeOrder, NarrativePlan, Part
from rolls.presenters.carnevale_section import Section, section_of
from rolls.presenters.narrative import NarrativeCard


@dataclass(frozen=True, slots=True)
class Sample:
    outcome: str
    narrative: NarrativeCard | None = None
    sections: Sequence[Section] = ()


def narrative_sample(faces: Sequence[int], terms: Terms, *parts: Part, belief: str = "") -> Sample:
    pool = parts or (Part("dice", len(faces)),)
    card = NarrativeCard(NarrativePlan(NarrativeOrder(), pool, terms, "", belief), faces)
    return Sample(card.result.outcome, narrative=card)


def exchange_sample(*states: Exchange) -> Sample:
    return Sample(outcome.reading(states[0]).outcome, sections=[*map(section_of, states)])


def played(state: Exchange, dice: Dice) -> Exchange:
    """Play an exchange to its end. Each side keeps its declaration, and chooses as suggested."""
    state = machine.begin(state, dice)[0]
    while not state.settled:
        seat, need = turns.awaited(state)[0]
        step: Step
        if need is Need.PARRY:
            step = Parry(seat, turns.suggested_parry(state))
        elif need is Need.REROLL:
            step = Reroll(seat, turns.suggested_rerolls(state, seat))
        else:
            step = Declare(seat, state.sides[seat].fighter, state.sides[seat].declared)
        state = machine.advance(state, step, dice)[0]
    return state


def carnevale_sample(question: CarnevaleQuestion, dice: Dice) -> Sample:
    kind, against = question.kind, question.against
    pools = [question.pool, against] if against and kind is Kind.OPPOSED else [question.pool]
    start = Exchange(
        kind,
        tuple(map(_side, pools)),
        target=question.pool.target,
        opposed_rule=question.rules.opposed,
        attack=Attack(Weapon(damage=question.weapon_damage), question.weapon_damage, penetration=0),
        blow=Blow(question.damage),
    )
    first = played(start, dice)
    if against and kind is Kind.ATTACK and (damage := outcome.hit(first).damage):
        protection = protection_against(Blow(damage), Fighter(rating=against.dice))
        return exchange_sample(first, played(protection, dice))
    return exchange_sample(first)


def matchup_sample(matchup: Matchup, dice: Dice) -> Sample:
    """The action, and then the Protection and the poison that it brings."""
    states, target = [played(matchup.start, dice)], matchup.protection
    for state in states:  # The list grows as each roll calls for the next.
        for effect in outcome.consequences(state):
            if isinstance(effect, Protect):
                start = protection_against(effect.blow, target)
                covered = replace(start.active, declared=Declaration(cover=matchup.in_cover))
                states.append(played(start.with_side(ACTIVE, covered), dice))
            elif isinstance(effect, Poison):
                states.append(played(setups.poison(target, effect.life), dice))
    # Nobody is there to take an Attack of Opportunity.
    return exchange_sample(*(replace(state, offer=Offer.NONE) for state in states))


def _side(pool: Pool) -> Side:
    return Side(Fighter(rating=pool.dice), Declaration(rerolls=pool.rerolls))
