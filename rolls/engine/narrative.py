"""The narrative game: reading one throw."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rolls.engine.errors import RuleError
from rolls.engine.house_rules import DEFAULT_RULES, HouseRules

MIN_DICE, MAX_DICE = 1, 30
DIFFICULTIES = range(2, 11)
DEFAULT_DIFFICULTY = 6
MAX_NEEDED = 2 * MAX_DICE
BOTCHES_FOR_KARMA = 3
MAX_KARMA_PER_ROLL = 3


class Outcome(StrEnum):
    BOTCH = "botch"
    FAILURE = "failure"
    SUCCESS = "success"


class Grade(StrEnum):
    DONE = "done"
    GOOD = "good"
    PERFECT = "perfect"


class Band(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    VERY_HARD = "very_hard"


@dataclass(frozen=True, slots=True)
class Terms:
    """Everything but the faces that decides a roll. The wager is already among the dice."""

    difficulty: int = DEFAULT_DIFFICULTY
    primary: bool = False
    specialty: int = 0
    needed: int = 1
    wager: int = 0
    rules: HouseRules = DEFAULT_RULES

    def __post_init__(self) -> None:
        if self.difficulty not in DIFFICULTIES:
            raise RuleError("difficulty_out_of_range", difficulty=self.difficulty)


@dataclass(frozen=True, slots=True)
class Result:
    outcome: Outcome
    successes: int
    botches: int
    grade: Grade | None
    flourish: bool
    karma: int
    conviction_lost: int


@dataclass(frozen=True, slots=True)
class Die:
    """One die's part in a result, so that a card can explain it."""

    face: int
    worth: int = 0
    cancelled_by: tuple[int, ...] = ()
    """The positions of the 1s that took this die's successes."""
    cancels: int | None = None
    """For a 1: the position of the die that it took a success from."""
    ignored: bool = False

    @property
    def is_botch(self) -> bool:
        return self.face == 1 and not self.ignored and self.cancels is None


def pool_size(*parts: int) -> int:
    """N1: the pool is the sum of its parts, and is refused unless it has 1 to 30 dice."""
    dice = sum(parts)
    if not MIN_DICE <= dice <= MAX_DICE:
        raise RuleError("pool_out_of_range", dice=dice)
    return dice


def check_wager(wager: int, held: int) -> None:
    """N12: a character cannot wager more conviction than they hold."""
    if wager > held:
        raise RuleError("wager_above_held", wager=wager, held=held)


def band(difficulty: int) -> Band:
    """N2: 5 or less is easy, 6 is normal, 7 and 8 are hard, and 9 and 10 are very hard."""
    if difficulty <= 5:
        return Band.EASY
    if difficulty == 6:
        return Band.NORMAL
    return Band.HARD if difficulty <= 8 else Band.VERY_HARD


def worth(face: int, terms: Terms) -> int:
    """N3 and N4: a face that meets the difficulty is a success, and a primary skill's 10 is two."""
    if face < terms.difficulty + terms.rules.must_exceed:
        return 0
    return 2 if face == 10 and terms.primary else 1


def net_successes(scored: int, ones: int, terms: Terms) -> int:
    """N5 and N6: a specialty ignores as many 1s as its rating. Each other 1 cancels a success."""
    return scored - max(0, ones - terms.specialty)


def karma_gained(botches: int, rules: HouseRules) -> int:
    """N11: three or more botches add 1 karma, or up to 3 under the `scaled` option.

    The character's own cap is applied later.
    """
    if botches < BOTCHES_FOR_KARMA:
        return 0
    return 1 if rules.karma == "one" else min(MAX_KARMA_PER_ROLL, botches - BOTCHES_FOR_KARMA + 1)


def judge(net: int, terms: Terms, *, rolled_ten: bool = False) -> Result:
    """N7 to N13: a roll succeeds if its net reaches the successes needed, which is at least 1.

    A net below 0 is a botch, and any other is a failure. Both lose the wager. A success with a 10
    earns a flourish.
    """
    if net >= max(1, terms.needed):
        grade = (Grade.DONE, Grade.GOOD, Grade.PERFECT)[min(net, 3) - 1]
        return Result(Outcome.SUCCESS, net, 0, grade, rolled_ten, karma=0, conviction_lost=0)
    botches = max(0, -net)
    return Result(
        Outcome.BOTCH if botches else Outcome.FAILURE,
        successes=max(0, net),
        botches=botches,
        grade=None,
        flourish=False,
        karma=karma_gained(botches, terms.rules),
        conviction_lost=terms.wager,
    )


def resolve(faces: Sequence[int], terms: Terms) -> Result:
    scored = sum(worth(face, terms) for face in faces)
    return judge(net_successes(scored, faces.count(1), terms), terms, rolled_ten=10 in faces)


def explain(faces: Sequence[int], terms: Terms) -> tuple[Die, ...]:
    """Pair each 1 with what it did. The rules leave the pairing open: lowest successes go first."""
    ones = [position for position, face in enumerate(faces) if face == 1]
    ignored, biting = ones[: terms.specialty], ones[terms.specialty :]
    lowest_first = sorted(range(len(faces)), key=lambda position: faces[position])
    successes = [
        position for position in lowest_first for _ in range(worth(faces[position], terms))
    ]
    victims = dict(zip(biting, successes, strict=False))
    return tuple(
        Die(
            face,
            worth=worth(face, terms),
            cancelled_by=tuple(one for one, victim in victims.items() if victim == position),
            cancels=victims.get(position),
            ignored=position in ignored,
        )
        for position, face in enumerate(faces)
    )
