"""The grammar's refusals, in words."""

import re

from django.utils.translation import gettext as _

from campaigns.errors import Refused
from rolls.engine import narrative
from rolls.engine.errors import RuleError


def refusal(error: RuleError) -> Refused:
    return Refused(_message(error) % error.details, field="command")


def _message(error: RuleError) -> str:
    if error.reason == "unknown_trait" and error.details["nearest"]:
        return _("There is no “%(name)s” on the sheet. Did you mean %(nearest)s?")
    if error.reason == "not_a_d10" and error.details["sides"] in narrative.DIFFICULTIES:
        return _("Every die here is a d10. Did you mean %(dice)d@%(sides)d?")
    # As a label, a number would be left out of the roll without a word.
    if error.reason == "unexpected_text" and re.search("[0-9]", str(error.details["text"])):
        return _(
            "“%(text)s” is not part of a roll. Write one roll: the dice with any + or −, "
            "then the target, as in 5+1@7."
        )
    return {
        "second_roll": _("Send one roll at a time, on a line of its own."),
        "above_or_at_least": _(
            "Did you mean @%(number)d, for %(number)d or more, or @%(next)d, "
            "for more than %(number)d?"
        ),
        "other_target": _("“%(text)s” is not part of a roll. Did you mean @%(number)d?"),
        "target_in_label": _("“%(text)s” would only be part of the label. Put it before the #."),
        "command_too_long": _("A one-line roll is at most %(limit)d characters long."),
        "unreadable_character": _("The line holds a character that is not text."),
        "label_too_long": _("A label is at most %(limit)d characters long."),
        "other_rule_set": _("“%(word)s” belongs to the other rule set."),
        "option_out_of_range": _("“%(word)s” takes a number from %(low)d to %(high)d."),
        "trait_needs_character": _("“%(name)s” is not a number. A trait needs a character."),
        "one_stat_only": _("A Carnevale roll takes one stat, plus or minus numbers."),
        "missing_pool": _("Start with a number of dice or a trait, as in 5@6."),
        "dangling_sign": _("A + or − needs a number or a trait after it."),
        "not_a_d10": _("Every die here is a d10. Write the dice and then the target, as in 5@6."),
        "number_too_large": _("%(number)s is too large a number for a roll."),
        "unexpected_text": _("“%(text)s” is not part of a roll. To label it, put a # first."),
        "repeated_word": _("“%(word)s” is given twice."),
        "word_needs_number": _("“%(word)s” needs a number after it."),
        "unknown_trait": _("There is no “%(name)s” on the sheet."),
        "ambiguous_trait": _("“%(name)s” could be any of these: %(candidates)s."),
    }[error.reason]
