"""What a Carnevale roll asks for, in words: shared by its form, its prompts and its card."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.text import signed
from characters.models.history import label_of
from rolls.engine.carnevale import Kind, is_ace
from rolls.engine.dice import FACES, SIDES
from rolls.engine.exchange.state import ACTIVE, Exchange, Part, ability_for
from rolls.presenters.narrative import dice_count


def stat_name(stat: str) -> str:
    return label_of("command_left" if stat == "command" else stat)


def aces(count: int) -> str:
    return ngettext("%(count)d Ace", "%(count)d Aces", count) % {"count": count}


def name_at(state: Exchange, seat: int) -> str:
    return state.fighters[seat].name or (_("The roller") if seat == ACTIVE else _("The opponent"))


def title(state: Exchange) -> str:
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
    first, *extras = state.parts(seat)
    total, pool = sum(part.dice for part in (first, *extras)), state.pool(seat)
    if first.source == "dice" and not extras and total == pool:
        return dice_count(pool)
    base = first.dice if first.source == "dice" else f"{stat_name(first.source)} {first.dice}"
    terms = "".join(f" {'−' if part.dice < 0 else '+'} {_term(part)}" for part in extras)
    held = "" if total == pool else " " + _("(a pool is 0 to 10)")
    return f"{base}{terms} = {dice_count(pool)}{held}"


def _term(part: Part) -> str:
    return {
        "stunned": _("%(count)d Stunned"),
        "penetration": _("%(count)d Penetration"),
        "cover": _("%(count)d cover"),
        "modifier": _("%(count)d modifier"),
        "will": _("%(count)d Will"),
    }[part.source] % {"count": abs(part.dice)}


def conditions(state: Exchange, seat: int = ACTIVE) -> list[str]:
    """What the dice are read against, and what was changed from the sheets."""
    lines = [_ace_rule(state)] if seat == ACTIVE else []
    attack = state.attack
    if state.kind is Kind.ATTACK:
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
    if state.kind is Kind.MAGIC and state.spell.cost:
        lines.append(_("costs %(count)d Will") % {"count": state.spell.cost})
    return [*lines, *reroll_sources(state, seat)]


def _ace_rule(state: Exchange) -> str:
    lowest = next(face for face in FACES if is_ace(face, state.target))
    if lowest == SIDES:
        rule = _("target %(target)d: only a 10 is an Ace") % {"target": state.target}
    elif lowest == state.target:
        rule = _("%(target)d or more is an Ace") % {"target": lowest}
    else:
        rule = _("target %(target)d: anything but a 1 is an Ace") % {"target": state.target}
    attack, spell = state.attack, state.spell
    printed = spell.difficulty if spell.name else attack.printed_target
    if printed not in (None, state.target):
        return _changed(rule, str(printed))
    if attack.victim is None:
        return rule
    origin = [f"{stat_name('dexterity')} {attack.victim.rating}"]
    if attack.victim.rating + attack.weapon.evasion != state.target:
        origin.append(_("Stunned −1"))
    if attack.weapon.evasion:
        origin.append(_("Evasion %(figure)s") % {"figure": signed(attack.weapon.evasion)})
    return f"{rule} ({', '.join(origin)})"


def _changed(line: str, printed: str) -> str:
    return _("%(figure)s (changed from %(printed)s)") % {"figure": line, "printed": printed}


def reroll_sources(state: Exchange, seat: int) -> Iterator[str]:
    """C10: re-rolls come from an Expert ability or a declared source. Yields a line for each."""
    side = state.sides[seat]
    ability = ability_for(state.kind, ranged=state.attack.ranged)
    sources = [
        (label_of(ability) if ability else "", side.fighter.expertise),
        (side.declared.reroll_source or _("declared"), side.declared.rerolls),
    ]
    for source, count in sources:
        if count:
            message = ngettext(
                "%(count)d re-roll (%(source)s)", "%(count)d re-rolls (%(source)s)", count
            )
            yield message % {"count": count, "source": source}
    if side.allowance and side.declared.reroll_destiny:
        yield _("the Destiny die may be re-rolled")
