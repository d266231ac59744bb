"""The rules around abilities. The page adds each ability under the rule that its entry names."""

from django.utils.translation import gettext_lazy as _

from rolls.reference.rule import Rule

ABILITY_RULES = (
    Rule(
        "C29",
        _("The rest of the card"),
        game=_(
            "A card also gives a cost in Ducats, keywords and the size of the base, which is 30 mm "
            "when it says nothing. If a friend lends you an ability for a roll, its number is "
            "added to your own. The sum stops at 3, unless one of the numbers was higher already."
        ),
        ruling=_(
            "For a Stunned character, take the penalty from the number on the card first, and add "
            "abilities afterwards."
        ),
    ),
    Rule(
        "C30",
        _("Contact and charges"),
        game=_(
            "Destino has no map, so the attacker says how things stand and the defender says "
            "whether they have cover. Cover is no use against someone whose base touches yours. "
            "Charging means reaching base contact and making an Attack of Opportunity. Coming from "
            "above gives that charge Penetration −5."
        ),
        ruling=_(
            "An attack that answers a Fumble or a failed Disengage counts as made in base contact."
        ),
    ),
    Rule(
        "C31",
        _("Experts near and far"),
        game=_(
            "What counts is whether the bases touch, not which weapon you hold. These re-rolls are "
            "no help when you Grapple or Drown."
        ),
    ),
    Rule(
        "C32",
        _("Charging and being surrounded"),
        game=_("The extra dice go to an attack, a Grapple or a Drown alike."),
    ),
    Rule("C33", _("Fury of the wounded")),
    Rule("C34", _("Fright and courage")),
    Rule("C35", _("Turning a blow aside")),
    Rule("C36", _("Big prey")),
    Rule("C37", _("More cover, or none")),
    Rule("C38", _("A floor under Protection")),
    Rule("C39", _("Paying in blood")),
    Rule("C40", _("What else a hit does")),
    Rule("C41", _("Weapons that do not wound")),
    Rule("C42", _("Poison in the wound")),
    Rule("C43", _("Feeding on a wound")),
    Rule("C44", _("Misfires")),
    Rule(
        "C45",
        _("Several targets at once"),
        game=_(
            "Compare the same dice with each character's Dexterity. Everyone who is hit rolls "
            "their own Protection."
        ),
        ruling=_(
            "Only the character that you aimed at rolls against Fear or Parries. Their Dexterity "
            "also settles which dice missed, and whether you fumbled."
        ),
    ),
    Rule("C46", _("Slow weapons")),
)
