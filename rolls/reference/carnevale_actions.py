"""The rules of the named actions, of counters and of a Dispel."""

from django.utils.translation import gettext_lazy as _

from rolls.engine.carnevale import Outcome
from rolls.reference.abilities import ACTIONS
from rolls.reference.rule import Rule

ACTION_RULES = (
    Rule(
        "C47",
        ACTIONS["grapple"].name,
        game=_(
            "You and your target both roll Attack. Whoever has the bigger base throws one more die."
        ),
        ruling=_("After a Fumble you are moved 2″, since there are no Aces to add."),
        outcomes={
            Outcome.SUCCESS: _("You throw them 2″, plus as much as 1″ for each Ace."),
            Outcome.CRITICAL: _("As a Success, and you Stun them too."),
            Outcome.FAILURE: _("Nothing happens."),
            Outcome.FUMBLE: _("They throw you."),
        },
    ),
    Rule(
        "C48",
        ACTIONS["drown"].name,
        game=_(
            "Hold someone under the water, rolling as for a Grapple. Protection cannot save the "
            "Life that it takes."
        ),
        outcomes={
            Outcome.SUCCESS: _("They lose your Aces plus 2 in Life."),
            Outcome.CRITICAL: _("They lose your Aces plus 4 in Life."),
            Outcome.FAILURE: _("Nothing happens."),
            Outcome.FUMBLE: _("You lose 2 Life."),
        },
    ),
    Rule(
        "C49",
        ACTIONS["disengage"].name,
        game=_(
            "To leave base contact, roll Dexterity against the enemy's. Here the extra die goes to "
            "the smaller base. An Attack of Opportunity that this provokes cannot be a Grapple."
        ),
        ruling=_("If you touch several enemies, roll against one at a time."),
        outcomes={
            Outcome.SUCCESS: _("You get away."),
            Outcome.CRITICAL: _("You get away, with 2″ extra."),
            Outcome.FAILURE: _("You get away after their Attack of Opportunity."),
            Outcome.FUMBLE: _("You face their Attack of Opportunity and go nowhere."),
        },
    ),
    Rule(
        "C50",
        ACTIONS["jump"].name,
        game=_("A Dexterity roll says how far you get."),
        outcomes={
            Outcome.SUCCESS: _("As many inches as your Aces plus 2."),
            Outcome.CRITICAL: _("As many inches as your Aces plus 4."),
            Outcome.FAILURE: _("Just 2″."),
            Outcome.FUMBLE: _("Just 1″."),
        },
    ),
    Rule(
        "C51",
        ACTIONS["climb"].name,
        game=_("A Dexterity roll says whether you keep your grip."),
        outcomes={
            Outcome.SUCCESS: _("You carry on."),
            Outcome.CRITICAL: _("You carry on, with 2″ extra."),
            Outcome.FAILURE: _("Your move ends here."),
            Outcome.FUMBLE: _("You fall."),
        },
    ),
    Rule(
        "C52",
        ACTIONS["fall"].name,
        game=_(
            "Dropping more than 1″ puts 1 Life at stake for every inch. Protection is no help: "
            "roll Dexterity to save what you can."
        ),
        ruling=_(
            "When the landing (C56) brings a fall down to 1″ or less, there is nothing to roll."
        ),
        outcomes={
            Outcome.SUCCESS: _("You save 1 Life for each Ace."),
            Outcome.CRITICAL: _("You save your Aces plus 2, up to the whole loss."),
            Outcome.FAILURE: _("You save nothing."),
            Outcome.FUMBLE: _("You save nothing, and lose 1 Life extra."),
        },
    ),
    Rule(
        "C53",
        ACTIONS["dive"].name,
        game=_("Roll Dexterity to slip beneath the surface, where you are harder to hurt (C57)."),
        outcomes={
            Outcome.SUCCESS: _("Take one Underwater counter."),
            Outcome.CRITICAL: _("Take two Underwater counters."),
            Outcome.FAILURE: _("Nothing happens."),
            Outcome.FUMBLE: _("You lose 1 Life."),
        },
    ),
    Rule(
        "C54",
        _("Wrestlers and acrobats"),
        game=_(
            "A friend does not resist your Grapple, so only you roll: Attack, with 7 as the target."
        ),
    ),
    Rule(
        "C55",
        _("Slipping away"),
        game=_("When Slippery meets Engage, neither works and the dice decide as usual."),
    ),
    Rule(
        "C56",
        _("Landing"),
        game=_(
            "Count a fall as 4″ shorter onto something soft and 2″ shorter into water. Count it as "
            "2″ longer onto difficult ground and 4″ longer onto dangerous ground. Paying 1 Will as "
            "you Jump makes the landing controlled: its target is 5, and a Fumble leaves you "
            "Stunned rather than taking the extra Life."
        ),
    ),
    Rule(
        "C57",
        _("Counters"),
        game=_(
            "You throw 2 more Protection dice for every Underwater counter that you hold. As soon "
            "as you act again, you give up your Underwater, Hidden and Guard counters."
        ),
        ruling=_("A fall and poison happen to you. They are not acts, so your counters stay."),
    ),
    Rule(
        "C58",
        ACTIONS["dispel"].name,
        game=_(
            "When a spell is announced, and before any dice fall, a Mage on the other side may "
            "spend 1 Will to fight it. Both then roll Mind against its Difficulty, as an opposed "
            "roll. A Mage who gets no Ace must wait for the next round to try again."
        ),
        ruling=_("When several Mages could Dispel, the first to accept is the one who does."),
    ),
)
