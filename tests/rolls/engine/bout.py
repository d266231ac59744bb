"""Characters written as their cards read, and exchanges played through with written-out dice."""

from rolls.engine.abilities.names import read_abilities
from rolls.engine.exchange import machine, outcome, setups, turns
from rolls.engine.exchange.results import Result
from rolls.engine.exchange.setups import Combatant
from rolls.engine.exchange.state import Declaration, Fighter, Named, Weapon, protection_against
from rolls.engine.exchange.steps import Declare, Protect

STATS = {"dexterity": 5, "attack": 3, "protection": 2, "mind": 2}


def character(number, abilities="", granted="", **numbers):
    """Dexterity 5, Attack 3, Protection 2, Mind 2, Will 2 and Life 10, unless given."""
    stats = {stat: numbers.pop(stat, rating) for stat, rating in STATS.items()}
    held = {"abilities": read_abilities(abilities).held, "granted": read_abilities(granted).held}
    return Combatant(
        Fighter(number, str(number), **held, **{"will": 2, "life": 10} | numbers), **stats
    )


def weapon(abilities="", name="Blade", **numbers):
    return Weapon(name, abilities=read_abilities(abilities, on_weapon=True).held, **numbers)


class Bout:
    def __init__(self, state):
        self.state, self.effects = state, []

    def take(self, step, *faces):
        script = list(faces)
        self.state, effects = machine.advance(
            self.state, step, lambda count: tuple(script.pop(0) for _ in range(count))
        )
        assert script == []
        self.effects += effects
        return self

    def declare(self, *faces, seat=0, **choices):
        return self.take(
            Declare(seat, self.state.sides[seat].fighter, Declaration(**choices)), *faces
        )

    def protection(self, victim):
        blow = next(
            e.blow
            for e in self.effects
            if isinstance(e, Protect) and e.character == victim.fighter.id
        )
        return Bout(protection_against(blow, victim.rated("protection")))

    def pool(self, seat=0, **choices):
        step = Declare(seat, self.state.sides[seat].fighter, Declaration(**choices))
        return machine.declared(self.state, step).pool(seat)

    @property
    def awaited(self):
        return list(turns.awaited(self.state))

    @property
    def results(self):
        happened = outcome.happenings(self.state)
        return [(r.who.id, r.what, r.amount) for r in happened if isinstance(r, Result)]


ADA, BO = character(1), character(2)
BLADE = weapon()


def attack(by=ADA, using=BLADE, on=BO, situation=("contact",), others=()):
    return Bout(setups.attack(by.rated("attack"), using, on, situation, others))


def action(key, by=ADA, on=None, situation=(), rule="aces", on_a_friend=False, **stated):
    named = Named(key, **stated)
    return Bout(
        setups.named_action(named, by, on, situation, opposed_rule=rule, on_a_friend=on_a_friend)
    )
