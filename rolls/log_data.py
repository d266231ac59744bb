"""The typed shapes of what rolls, calls and notices keep in `LogEntry.data`."""

from campaigns.log_data import HouseRuleChanged, Notice, StoredData
from campaigns.models import LogEntry


class FirstJudged(StoredData):
    number: int | None
    difficulty: int


class RollData(StoredData):
    flourish: str = ""
    net: int = 0
    """What the roll brings to the extended action that is its parent."""
    deals_damage: bool = False
    """The card has no roll of its own, only its victims' Protection."""
    rejudged_at: int | None = None
    """The difficulty at which a later card reads these faces."""
    rejudged_from: FirstJudged | None = None
    by_stand_in: bool = False
    """A GM answered a call in its player's place."""
    revealed_from: str = ""
    """The visibility that a revealed roll was made with."""
    other_hidden_rolls: int | None = None
    """How many more its roller made around it, counted when it was revealed."""


class TermChanged(StoredData):
    term: str
    before: str | int | bool | None = None
    after: str | int | bool | None = None


class ActionChanged(Notice):
    """An extended action was adjusted, reopened or abandoned."""

    name: str
    by: int
    changes: tuple[TermChanged, ...] = ()


class Revealed(Notice):
    what: str = "revealed"
    number: int | None
    name: str
    label: str


class NewGame(Notice):
    what: str = "new_game"
    gangs: list[str]


class NewRound(Notice):
    what: str = "new_round"
    round: int


NOTICES: dict[str, type[Notice]] = {
    "action_abandoned": ActionChanged,
    "action_adjusted": ActionChanged,
    "action_reopened": ActionChanged,
    "house_rule": HouseRuleChanged,
    "new_game": NewGame,
    "new_round": NewRound,
    "revealed": Revealed,
}


def notice_of(entry: LogEntry) -> Notice:
    return NOTICES[entry.data["what"]].of(entry)
