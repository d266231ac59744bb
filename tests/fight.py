"""Two Carnevale characters at the cast's table, and the requests that make them fight."""

from campaigns.models import LogEntry
from rolls.log.cards import cards_for
from rolls.models import Prompt
from tests.cast import text_of


def accepted(response):
    assert response.status_code == 204, text_of(response.content.decode())


def refusal(response, status=422):
    assert response.status_code == status
    return text_of(response.content.decode())


class Fight:
    """Ottavia is the player's: Attack 4, Mind 3, Will 4, a Boathook and the spell Undertow.

    Bruno is the rival's: Dexterity 4, Attack 2, Protection 3, Mind 2, Life 10, Will 2, a Knife.
    """

    def __init__(self, table, dice):
        self.table, self.dice = table, dice
        self.ottavia = table.carnevale_character(gang="Ferrymen")
        self.boathook = self.ottavia.weapons.create(
            name="Boathook", range=2, evasion=1, damage=1, penetration=-1
        )
        self.undertow = self.ottavia.spells.create(
            name="Undertow", cost=2, difficulty=6, effect="The canal rises."
        )
        self.bruno = table.carnevale_character(
            "Bruno", table.rival, gang="Bells", dexterity=4, attack=2, mind=2, life=10, will=2
        )
        self.bruno.weapons.create(name="Knife", damage=1)

    def set(self, character, **columns):
        type(character).objects.filter(pk=character.pk).update(**columns)

    def now(self, character):
        return self.table.reload(character)

    def tries(self, *faces, by=None, **fields):
        self.dice.will_show(*faces)
        fields.setdefault("character", self.ottavia)
        return (by or self.table.player).post("roll_carnevale", **fields)

    def rolls(self, *faces, **fields):
        accepted(self.tries(*faces, **fields))
        assert self.dice.faces == []
        return LogEntry.objects.latest("pk")

    def attacks(self, *faces, **fields):
        return self.rolls(*faces, action=f"attack:{self.boathook.pk}", victim=self.bruno, **fields)

    def opposes(self, *others, **fields):
        opponents = [each.pk for each in others or [self.bruno]]
        return self.rolls(action="basic:mind", opposed="on", opponents=opponents, **fields)

    @property
    def prompts(self):
        return list(Prompt.objects.filter(closed_at=None))

    def answers(self, person, *thrown, prompt=None, **fields):
        self.dice.will_show(*thrown)
        accepted(person.post("take_step", prompt or self.prompts[0], **fields))
        assert self.dice.faces == []

    def card(self, entry):
        return text_of(cards_for(self.table.player.member, [self.now(entry)])[0].html())
