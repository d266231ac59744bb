"""Django's own messages that players meet, listed here to bring them into our catalogue.

Django's Spanish says "usted" and Destino says "tú". A project's catalogue comes first, so
translating them again is enough, and nothing needs to import this module.
"""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

MESSAGES = (
    _("Enter a whole number."),
    _("Enter a valid value."),
    _("Enter a list of values."),
    _("Select a valid choice. %(value)s is not one of the available choices."),
    _("Ensure this value is less than or equal to %(limit_value)s."),
    _("Ensure this value is greater than or equal to %(limit_value)s."),
    ngettext_lazy(
        "Ensure this value has at most %(limit_value)d character (it has %(show_value)d).",
        "Ensure this value has at most %(limit_value)d characters (it has %(show_value)d).",
    ),
    _("No file was submitted. Check the encoding type on the form."),
    _("The submitted file is empty."),
)
