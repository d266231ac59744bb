"""What a Carnevale roll asks for, in words: shared by its form, its prompts and its card."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.text import signed
from characters.models.history import label_of
from rolls.engine.abilities.fight import with_implied
from rolls.engine.abilities.table import ABILITIES, Point
from rolls.engine.carnevale import Kind, is_ace
from rolls.engine.dice import FACES, SIDES
from rolls.engine.exchange import costs, outcome, results, setups
from rolls.engine.exchange.state import ACTIVE, TARGET, Exchange, Part, ability_for
from rolls.engine.named_actions import LANDINGS
from rolls.presenters.narrative import dice_count
from rolls.reference.abilities import ability_name, action_name, landing_name, situation_name


def stat_name(stat: str) -> str:
    return label_of("command_left" if stat == "command" else stat)


def aces(count: int) -> str:
    return ngettext("%(count)d Ace", "%(count)d Aces", count) % {"count": count}


def name_at(state: Exchange, seat: int) -> str:
    return state.fighters[seat].name or (_("The roller") if seat == ACTIVE else _("The opponent"))


def source_name(state: Exchange, source: str) -> str:
    """An ability as its holder has it, with its number, or else a rule's own term."""
    if source not in ABILITIES:
        return situation_name(source)
    held = (each for seat in (ACTIVE, TARGET) for each in state.held(seat))
    # An attacker's ability is named without its number on the Protection roll that it affects.
    return next((ability_name(each) for each in held if each.key == source), ABILITIES[source].name)


def title(state: Exchange) -> str:
    if state.named.key:
        facts: dict[str, object] = {
            "action": action_name(state.named.key),
            "name": state.active.fighter.name,
        }
        if state.rival:
            return _("%(action)s: %(name)s on %(rival)s") % (facts | {"rival": state.rival.name})
        return _("%(action)s: %(name)s") % facts
    if state.kind is Kind.ATTACK:
        return _attack_title(state)
    if state.kind is Kind.MAGIC:
        spell = state.spell.name
        return _("Magic roll: %(spell)s") % {"spell": spell} if spell else _("Magic roll")
    if state.kind is Kind.PROTECTION:
        facts = {"name": state.active.fighter.name, "damage": state.blow.damage}
        if state.blow.direct:
            return _("%(name)s loses Life directly, with no roll") % facts
        if facts["name"]:
            return _("%(name)s: Protection against %(damage)d Damage") % facts
        return _("Protection against %(damage)d Damage") % facts
    return _("Opposed roll") if state.kind is Kind.OPPOSED else _("Basic roll")


def _attack_title(state: Exchange) -> str:
    attack, attacker = state.attack, state.active.fighter.name
    facts = {
        "name": attacker,
        "weapon": attack.weapon.name or _("Unarmed"),
        "victim": attack.victim.name if attack.victim else "",
    }
    if attack.of_opportunity:
        return _("Attack of Opportunity: %(name)s strikes back at %(victim)s (%(weapon)s)") % facts
    if attack.victim:
        armed, bare = _("Attack on %(victim)s (%(weapon)s)"), _("Attack on %(victim)s")
    else:
        armed, bare = _("Attack with no target (%(weapon)s)"), _("Attack roll")
    return (armed if attacker else bare) % facts


def pool_sum(state: Exchange, seat: int = ACTIVE) -> str:
    """As in "Attack 4 + 2 Will − 1 Stunned = 5 dice"."""
    if outcome.foregone(state):
        return _("No roll")
    first, *extras = state.parts(seat)
    total, pool = sum(part.dice for part in (first, *extras)), state.pool(seat)
    if first.source == "dice" and not extras and total == pool:
        return dice_count(pool)
    base = first.dice if first.source == "dice" else f"{stat_name(first.source)} {first.dice}"
    terms = "".join(
        f" {'−' if part.dice < 0 else '+'} {_term(state, seat, part)}" for part in extras
    )
    held = "" if total == pool else " " + _("(a pool is 0 to 10)")
    return f"{base}{terms} = {dice_count(pool)}{held}"


def _term(state: Exchange, seat: int, part: Part) -> str:
    if part.source in ABILITIES:
        own = (ability_name(each) for each in state.held(seat) if each.key == part.source)
        # Fear's and Hunter's dice come from the other side's card.
        is_own = part.source != "fear" and ABILITIES[part.source].point is not Point.PENETRATION
        name = next(own, "") if is_own else ""
        return f"{abs(part.dice)} {name or ABILITIES[part.source].name}"
    return {
        "above": _("%(count)d from above"),
        "underwater": _("%(count)d Underwater"),
        "larger_base": _("%(count)d larger base"),
        "smaller_base": _("%(count)d smaller base"),
        "least_die": _("%(count)d to reach one die"),
        "stunned": _("%(count)d Stunned"),
        "penetration": _("%(count)d Penetration"),
        "cover": _("%(count)d cover"),
        "modifier": _("%(count)d modifier"),
        "will": _("%(count)d Will"),
    }[part.source] % {"count": abs(part.dice)}


def conditions(state: Exchange, seat: int = ACTIVE) -> list[str]:
    """What the dice are read against, and what was changed from the sheets."""
    if outcome.foregone(state):
        return [source_name(state, source) for source, _amount in outcome.deciding(state)]
    lines = [_ace_rule(state)] if seat == ACTIVE else []
    attack = state.attack
    if state.kind is Kind.ATTACK and seat == ACTIVE:
        figures = [(_("Damage %(figure)s"), attack.damage, attack.weapon.damage)]
        if attack.victim:
            figures += [
                (_("Penetration %(figure)s"), attack.penetration, attack.weapon.penetration)
            ]
        for message, used, printed in figures:
            is_changed = used != printed and state.active.fighter.id is not None
            if used or is_changed:
                line = message % {"figure": signed(used)}
                lines.append(_changed(line, signed(printed)) if is_changed else line)
        for source, amount in results.blow_of(state, 0).more_penetration:
            penetration = _("Penetration %(figure)s") % {"figure": signed(amount)}
            lines.append(f"{penetration} ({source_name(state, source)})")
    lines += _stated(state) if seat == ACTIVE else ()
    if cost := state.will_cost(seat) - state.sides[seat].declared.will:
        lines.append(_("costs %(count)d Will") % {"count": cost})
    if life := costs.life_paid(state, seat):
        source = source_name(state, state.shifts(seat, Point.PAYS_WITH_LIFE)[0].source)
        lines.append(
            _("pays %(count)d Life for Will (%(source)s)") % {"count": life, "source": source}
        )
    for source, most in state.shifts(seat, Point.ACES_THAT_COUNT):
        message = _("Aces that count: at most %(count)d (%(source)s)")
        lines.append(message % {"count": most, "source": ABILITIES[source].name})
    lines += [*reroll_sources(state, seat), *_overrides(state, seat)]
    return [*lines, *filter(None, [reload_warning(state) if seat == ACTIVE else ""])]


def _stated(state: Exchange) -> Iterator[str]:
    """The situation and the fall, less what another part implies or the Penetration names."""
    has_penetration = state.kind is Kind.ATTACK
    shifts = results.blow_of(state, 0).more_penetration if has_penetration else ()
    for each in state.situation:
        others = (other for other in state.situation if other is not each)
        if each not in (*with_implied(others), *(shift.source for shift in shifts)):
            yield situation_name(each)
    named = state.named
    if named.key == "fall":
        yield f"{named.inches}″"
        if inches := LANDINGS[named.landing]:
            yield f"{landing_name(named.landing)} {signed(inches)}″"
    if named.controlled:
        yield _("controlled landing")


def _overrides(state: Exchange, seat: int) -> Iterator[str]:
    """A target with no dice of its own has its overrides told with the attacker's."""
    is_alone = seat == ACTIVE and not state.opponents and state.rival is not None
    for at in (seat, TARGET) if is_alone else (seat,):
        if at == TARGET and state.has_fear_roll and seat == TARGET:
            continue
        fighter = state.fighters[at]
        facts = {"name": fighter.name or name_at(state, at)}
        for held in fighter.granted:
            yield _("%(ability)s granted to %(name)s") % (facts | {"ability": ability_name(held)})
        for key in fighter.switched_off:
            yield _("%(ability)s of %(name)s switched off") % (
                facts | {"ability": ABILITIES[key].name}
            )


def reload_warning(state: Exchange) -> str:
    """C46: empty until a weapon makes more attacks in a round than it may."""
    made = state.attack.made_this_round
    for source, most in state.shifts(ACTIVE, Point.ATTACKS_A_ROUND):
        if made >= most:
            facts = {"ability": source_name(state, source), "count": made + 1}
            return _("%(ability)s: this is its attack number %(count)d this round") % facts
    return ""


def what_is_an_ace(target: int) -> str:
    lowest = next(face for face in FACES if is_ace(face, target))
    if lowest == SIDES:
        return _("target %(target)d: only a 10 is an Ace") % {"target": target}
    if lowest == target:
        return _("%(target)d or more is an Ace") % {"target": target}
    return _("target %(target)d: anything but a 1 is an Ace") % {"target": target}


def _ace_rule(state: Exchange) -> str:
    rule = what_is_an_ace(state.target)
    attack, printed = state.attack, setups.usual_target(state)
    aims = state.kind is Kind.ATTACK and attack.victim is not None
    if printed != state.target and (aims or state.spell.name or state.named.key):
        return _changed(rule, str(printed))
    if attack.victim is None or not aims:
        return rule
    origin = [f"{stat_name('dexterity')} {attack.victim.rating}"]
    if attack.victim.rating + attack.weapon.evasion != attack.printed_target:
        origin.append(_("Stunned −1"))
    if attack.weapon.evasion:
        origin.append(_("Evasion %(figure)s") % {"figure": signed(attack.weapon.evasion)})
    for source, amount in state.shifts(ACTIVE, Point.EVASION):
        origin.append(f"{source_name(state, source)} {signed(amount)}")
    return f"{rule} ({', '.join(origin)})"


def _changed(line: str, printed: str) -> str:
    return _("%(figure)s (changed from %(printed)s)") % {"figure": line, "printed": printed}


def reroll_sources(state: Exchange, seat: int) -> Iterator[str]:
    """C10: re-rolls come from an Expert ability or a declared source. Yields a line for each."""
    side = state.sides[seat]
    ability = ability_for(state.kind, ranged=state.attack.ranged)
    sources = [
        (label_of(ability) if ability else "", side.fighter.expertise),
        *((ABILITIES[key].name, count) for key, count in state.shifts(seat, Point.REROLLS)),
        (side.declared.reroll_source or _("declared"), side.declared.rerolls),
    ]
    for source, count in sources:
        if count > 0:
            message = ngettext(
                "%(count)d re-roll (%(source)s)", "%(count)d re-rolls (%(source)s)", count
            )
            yield message % {"count": count, "source": source}
    if state.allowance(seat) and side.declared.reroll_destiny:
        yield _("the Destiny die may be re-rolled")
