import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

TAG = re.compile(r"<[a-zA-Z/!]")


def validate_no_markup(name: str) -> None:
    if TAG.search(name):
        raise ValidationError(_("A name is plain text: leave out markup such as <b>."))


def validate_persons_name(name: str) -> None:
    """Invisible characters would let one person pass for another."""
    validate_no_markup(name)
    if not name.isprintable():
        raise ValidationError(_("That name has a character that cannot be seen. Type it again."))
    if not any(character.isalnum() for character in name):
        raise ValidationError(_("A name needs at least one letter or digit."))
