"""Invented characters to try Destino with, in the language of whoever asks for them."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaigns.models import Membership
from characters.models import Character
from characters.services.creating import create_characters
from characters.sheet import POINTS, STATS, RuleLine, Sheet, SpellLine, TraitLine, WeaponLine


def add_examples(*, member: Membership) -> list[Character]:
    sheets = [*_storytellers(), *_ferrymen(), *_masks()]
    wanted = [sheet for sheet in sheets if sheet.ruleset in member.campaign.rulesets]
    return create_characters(member=member, sheets=wanted)


def _attributes(*ratings: int) -> tuple[TraitLine, ...]:
    names = (_("Strength"), _("Dexterity"), _("Perception"), _("Wits"), _("Charisma"))
    return tuple(
        TraitLine(name, "attribute", rating) for name, rating in zip(names, ratings, strict=True)
    )


def _storytellers() -> list[Sheet]:
    return [
        Sheet(
            "Maite Urrutia",
            "narrative",
            conviction_text=_("Nobody is left behind"),
            conviction=3,
            traits=(
                *_attributes(2, 4, 3, 3, 2),
                TraitLine(_("Athletics"), "primary", 3),
                TraitLine(_("Stealth"), "primary", 2),
                TraitLine(_("First aid"), "secondary", 1),
                TraitLine(_("Locks"), "specialty", 2),
            ),
        ),
        Sheet(
            "Tomaso Bellandi",
            "narrative",
            conviction_text=_("Every debt is paid in the end"),
            conviction=2,
            karma=1,
            traits=(
                *_attributes(2, 2, 3, 4, 4),
                TraitLine(_("Persuasion"), "primary", 3),
                TraitLine(pgettext("a skill", "History"), "secondary", 2),
                TraitLine(_("Forgery"), "specialty", 1),
            ),
        ),
    ]


def _card(name: str, gang: str, numbers: tuple[int, ...], **rest: Any) -> Sheet:
    """`numbers` are in the order of a printed card: five stats, then four kinds of points."""
    columns: dict[str, Any] = dict(zip((*STATS, *POINTS), numbers, strict=True))
    return Sheet(name, "carnevale", gang, **columns | rest)


def _ferrymen() -> list[Sheet]:
    gang, faction = _("The Ferrymen"), "Faction (Ferrymen)"
    spell = SpellLine(_("Slack water"), 1, 5, _("A friend in the water moves 3″."))
    fare = RuleLine(
        _("All aboard"),
        _("Friends within 3″ of Ottavia are Brave. Grant it to them on the roll form."),
    )
    return [
        _card(
            _("Ottavia the Ferrywoman"),
            gang,
            (4, 5, 4, 3, 3, 3, 13, 4, 3),
            cost=21,
            keywords=(faction, "Leader", "Unique"),
            expert_offence=2,
            abilities="Brave",
            weapons=(WeaponLine(_("Boathook"), range=2, damage=1, penetration=-1),),
            rules=(fare,),
        ),
        _card(
            _("Lamplighter"),
            gang,
            (4, 4, 3, 2, 2, 2, 10, 2, 0),
            cost=11,
            keywords=(faction, "Henchman"),
            abilities="First Strike (1), Companion (Leader)",
            weapons=(
                WeaponLine(_("Wick pole"), range=2, evasion=1),
                WeaponLine(_("Flask of lamp oil"), range=6, abilities="Blast, Reload (1)"),
            ),
        ),
        _card(
            _("Eel Charmer"),
            gang,
            (4, 4, 3, 2, 4, 2, 11, 4, 0),
            cost=16,
            keywords=(faction, "Hero"),
            abilities="Mage (1), Water Creature",
            weapons=(WeaponLine(_("Eel fork"), range=1, abilities="Poisoned"),),
            spells=(spell,),
        ),
    ]


def _masks() -> list[Sheet]:
    gang, faction = _("The Salt Masks"), "Faction (Salt Masks)"
    spell = SpellLine(_("Cold tide"), 1, 6, _("The water rises: 2 Damage to one character."))
    return [
        _card(
            _("Bell Warden"),
            gang,
            (3, 3, 4, 5, 1, 2, 15, 0, 0),
            base=50,
            cost=18,
            keywords=(faction, "Hero"),
            expert_protection=1,
            abilities="Fear (-1), Bulky",
            weapons=(
                WeaponLine(_("Clapper"), evasion=1, damage=2, penetration=-2, abilities="Stun"),
            ),
        ),
        _card(
            _("Tide Reader"),
            gang,
            (4, 4, 2, 2, 5, 2, 9, 6, 2),
            cost=18,
            keywords=(faction, "Leader"),
            expert_sorcerer=1,
            abilities="Mage (2)",
            spells=(spell,),
        ),
        _card(
            _("Brine Fencer"),
            gang,
            (5, 5, 3, 2, 2, 2, 9, 2, 0),
            cost=12,
            keywords=(faction, "Henchman"),
            abilities="Parry (2), Acrobatic (1)",
            weapons=(WeaponLine(_("Rapier"), penetration=-1),),
        ),
    ]
