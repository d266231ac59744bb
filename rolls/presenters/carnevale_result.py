"""What came of a settled Carnevale roll, with its arithmetic spelled out."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.text import isolated, signed
from rolls.engine.abilities.table import Point
from rolls.engine.carnevale import Kind, Outcome, Reading
from rolls.engine.exchange import outcome, results, turns
from rolls.engine.exchange.state import ACTIVE, TARGET, Exchange, Offer
from rolls.engine.named_actions import NAMED_ACTIONS
from rolls.odds.names import outcome_name
from rolls.presenters.carnevale import aces, name_at, source_name
from rolls.presenters.carnevale_effects import sourced_results
from rolls.reference.abilities import action_meaning

RULES = {Kind.OPPOSED: "C16", Kind.ATTACK: "C22", Kind.MAGIC: "C24", Kind.PROTECTION: "C20"}


@dataclass(frozen=True, slots=True)
class Verdict:
    outcome: Outcome
    detail: str
    rule: str

    @property
    def name(self) -> str:
        return outcome_name(self.outcome)

    def __str__(self) -> str:
        return f"{self.name} · {self.detail}"


def verdicts(state: Exchange) -> list[Verdict]:
    """There is one verdict, or one for each opponent when there are several (C18)."""
    rule = "C19" if state.defender_goes_first else RULES.get(state.kind, "C5")
    if state.named.key:
        rule = "C55" if outcome.foregone(state) else NAMED_ACTIONS[state.named.key].rule
    seats = state.opposing_seats or (TARGET,)
    own = [
        Verdict(reading.outcome, _detail(state, reading, seat), rule)
        for seat, reading in zip(seats, outcome.readings(state), strict=False)
    ]
    return [*own, *_of_the_others(state)]


def _of_the_others(state: Exchange) -> Iterator[Verdict]:
    """C45: the same throw, against each other character that it touches."""
    for other, aimed, reading in outcome.touched(state):
        facts = {"name": isolated(other.name), "target": aimed.target}
        whom = _("%(name)s, on %(target)d") % facts
        yield Verdict(reading.outcome, f"{whom}: {_detail(aimed, reading, TARGET)}", "C45")


def _is_subtracted(state: Exchange) -> bool:
    return bool(state.opponents) and not state.defender_goes_first


def _detail(state: Exchange, reading: Reading, opponent: int) -> str:
    if outcome.foregone(state):
        return _("with no roll")
    if state.named.key == "poison":
        return _("the poison is resisted") if reading.outcome.succeeded else _("the poison works")
    if state.kind is Kind.PROTECTION:
        damage = outcome.protected(state).damage
        if damage:
            return _("%(damage)d Damage gets through") % {"damage": damage}
        return _("no Damage gets through")
    if state.kind is Kind.ATTACK:
        if reading.outcome.succeeded:
            damage = results.hit_of(state, reading).damage
            return _("a hit for %(damage)d Damage") % {"damage": damage}
        return _("a miss")
    if state.kind is Kind.MAGIC:
        cast = _("the spell is cast") if reading.outcome.succeeded else _("the spell is not cast")
        return f"{_aces_left(state, reading, opponent)} · {cast}"
    return _aces_left(state, reading, opponent)


def _aces_left(state: Exchange, reading: Reading, opponent: int) -> str:
    if not _is_subtracted(state):
        return aces(reading.aces)
    facts = {
        "name": isolated(state.sides[opponent].fighter.name),
        "own": state.aces(ACTIVE),
        "theirs": state.aces_against(opponent),
        "left": aces(reading.aces),
    }
    if facts["name"]:
        return _("against %(name)s: %(own)d − %(theirs)d leaves %(left)s") % facts
    return _("%(own)d − %(theirs)d leaves %(left)s") % facts


def explanation(state: Exchange) -> Iterator[str]:
    """The result explained for someone who has not read the rules."""
    outcomes = {reading.outcome for reading in outcome.readings(state)}
    yield from _of_the_steps(state)
    has_dice = state.active.faces or state.active.counted_aces is not None
    if not has_dice and not outcome.foregone(state):
        yield _("With no dice to throw, the roll is a Failure.")
    critical = _("A Destiny 10 with another Ace is a Critical.")
    fumble = _("A Destiny 1 with no Ace is a Fumble.")
    if _is_subtracted(state) and not outcome.foregone(state):
        yield _("An opponent's Aces are taken from the roller's.")
        critical = _("A Destiny 10 with 2 or more Aces left is a Critical.")
        fumble = _("A Destiny 1 with no Ace left is a Fumble.")
    if Outcome.CRITICAL in outcomes:
        yield critical
    if Outcome.FUMBLE in outcomes:
        yield fumble
    reading = outcome.reading(state)
    if state.kind is Kind.ATTACK:
        yield from _of_an_attack(state, reading)
    elif state.kind is Kind.PROTECTION:
        yield from _of_protection(state, reading)
    elif state.kind is Kind.MAGIC and reading.outcome is Outcome.CRITICAL:
        yield _("The caster regains 1 Will.")
    elif state.kind is Kind.MAGIC and reading.outcome is Outcome.FUMBLE:
        yield _("The caster is Stunned and loses 1 more Will.")
    elif state.named.key == "poison":
        yield _("On 1 to 6 it costs %(count)d more Life.") % {"count": state.named.poison}
    elif state.named.key:
        yield from _of_a_named_action(state)
    yield from sourced_results(state)
    if state.offer is Offer.DECLINED:
        yield _("%(name)s lets it pass.") % {"name": name_at(state, TARGET)}
    elif state.offer is Offer.WITHDRAWN:
        yield _("That chance was called off.")


def _of_the_steps(state: Exchange) -> Iterator[str]:
    """What abilities did before the dice were final."""
    facts = {"name": state.rival.name if state.rival else ""}
    if turns.is_frightened(state):
        yield (
            _("%(name)s scores no Ace against Fear, so every ordinary miss may be re-rolled.")
            % facts
        )
    elif state.has_fear_roll:
        yield _("%(name)s resists Fear.") % facts
    for source, _amount in state.shifts(TARGET, Point.IGNORES_FEAR):
        message = _("%(ability)s: %(name)s does not roll against Fear.")
        yield message % (facts | {"ability": source_name(state, source)})
    if count := len(state.active.parried):
        ability = source_name(state, state.shifts(TARGET, Point.FORCED_REROLLS)[0].source)
        message = ngettext(
            "%(ability)s: %(name)s has %(count)d die re-rolled.",
            "%(ability)s: %(name)s has %(count)d dice re-rolled.",
            count,
        )
        yield message % (facts | {"ability": ability, "count": count})
    if len(deciding := outcome.deciding(state)) > 1:
        names = ", ".join(source_name(state, source) for source, _amount in deciding)
        yield _("These cancel each other: %(abilities)s.") % {"abilities": names}


def _of_a_named_action(state: Exchange) -> Iterator[str]:
    yield action_meaning(state.named.key)
    if state.named.key == "fall":
        yield _("This one starts at %(count)d Life.") % {"count": state.named.life_at_stake}


def _of_an_attack(state: Exchange, reading: Reading) -> Iterator[str]:
    hit = outcome.hit(state)
    if reading.outcome.succeeded and (harmless := state.shifts(ACTIVE, Point.NO_DAMAGE)):
        yield _("%(ability)s: it deals no Damage.") % {
            "ability": source_name(state, harmless[0].source)
        }
    elif reading.outcome.succeeded and state.attack.damage:
        facts = {"aces": aces(reading.aces), "bonus": signed(state.attack.damage)}
        yield _("%(aces)s and the weapon's %(bonus)s make %(damage)d Damage.") % (
            facts | {"damage": hit.damage}
        )
    elif reading.outcome.succeeded:
        yield _("Each Ace is 1 Damage.")
    if hit.unstoppable:
        yield _("The target loses 1 more Life, which Protection cannot stop.")
    if reading.outcome.succeeded and not hit.damage:
        yield _("With no Damage there is no Protection roll.")
    if reading.outcome is Outcome.FUMBLE:
        yield _("The attacker loses 1 Life, and the target may make an Attack of Opportunity.")


def _of_protection(state: Exchange, reading: Reading) -> Iterator[str]:
    protected = outcome.protected(state)
    facts = {"coming": state.blow.damage, "aces": aces(protected.aces), "left": protected.damage}
    if reading.outcome is Outcome.CRITICAL:
        yield _("It counts one extra Ace.")
    if reading.outcome.succeeded:
        yield _("%(coming)d Damage − %(aces)s leaves %(left)d.") % facts
    elif reading.outcome is Outcome.FUMBLE:
        yield _("It adds 1 to the %(coming)d Damage.") % facts
