"""A seeded brawl of random requests, legal and not, against the real services and database."""

import random
from collections import Counter

import pytest

from campaigns.models import LogEntry
from characters.models import SheetChange
from characters.sheet import POINTS
from rolls.engine.exchange import machine, turns
from rolls.models import Exchange, Roll
from rolls.services.exchanges import turn_of
from tests.fight import accepted

REQUESTS = 70
LIFE = 9


class Brawl:
    def __init__(self, table, seed):
        self.table, self.random = table, random.Random(seed)
        self.people = [table.player, table.rival, table.gm]
        self.cast = [
            table.carnevale_character(
                person.user.username, person, life=LIFE, expert_offence=1, expert_protection=at
            )
            for at, person in enumerate(self.people)
        ]

    def face(self):
        return self.random.choice((1, 1, 2, 4, 6, 7, 9, 10))

    @property
    def prompts(self):
        return list(self.table.campaign.prompts.filter(closed_at=None))

    def choices(self):
        pick = self.random.choice
        return {
            "will": pick((0, 0, 0, 1, 2)),
            "modifier": pick((-3, -1, 0, 0, 2)),
            "rerolls": pick((0, 1, 2)),
            "reroll_destiny": pick(("", "on")),
            "by_hand": pick(("", "", "on")),
        }

    def start(self):
        pick, at = self.random.choice, self.random.randrange(3)
        return self.people[at].post(
            "roll_carnevale",
            character=self.cast[at],
            action=pick(("attack", "attack", "basic:mind", "magic", "protection")),
            victim=pick(self.cast),
            opposed="on",
            opponents=[each.pk for each in self.random.sample(self.cast, pick((1, 1, 2)))],
            **self.choices(),
        )

    def fitting_faces(self, prompt):
        count = machine.faces_wanted(prompt.exchange.load(), turn_of(prompt))
        return " ".join(str(self.face()) for _ in range(count))

    def step(self):
        pick = self.random.choice
        prompts = pick((self.prompts, self.prompts, list(self.table.campaign.prompts.all())))
        if not prompts:
            return self.start()
        prompt = pick(prompts)
        return pick(self.people).post(
            pick(("take_step",) * 8 + ("call_off_step", "cancel_exchange")),
            prompt,
            positions=[self.random.randrange(4) for _ in range(pick((0, 1, 1, 2)))],
            faces=self.fitting_faces(prompt) if prompt.data["seat"] == 0 else "7 7 1",
            **self.choices(),
        )

    def finish(self, prompt):
        is_throw = prompt.data["need"] in ("throw", "rethrow")
        fields = {"faces": self.fitting_faces(prompt) if is_throw else "", "pass": "1"}
        if self.table.gm.post("take_step", prompt, **fields).status_code != 204:
            accepted(self.table.gm.post("call_off_step", prompt))

    def snapshot(self):
        states = list(Exchange.objects.values_list("state", flat=True))
        return states, self.prompts, SheetChange.objects.count(), LogEntry.objects.count()

    def check(self):
        ledger = Counter()
        for character, field, amount in SheetChange.objects.values_list(
            "character", "field", "amount"
        ):
            ledger[character, field] += amount
        for character in self.table.campaign.characters.all():
            for points in POINTS:
                start, left = getattr(character, points), getattr(character, f"{points}_left")
                assert 0 <= left <= start
                assert left == start + ledger[character.pk, f"{points}_left"]
        exchanges = [(row, row.load()) for row in Exchange.objects.select_related("entry")]
        assert Roll.objects.count() == sum(len(s.sides) for _, s in exchanges if s.settled)
        assert sorted((each.exchange_id, turn_of(each)) for each in self.prompts) == sorted(
            (row.pk, turn)
            for row, state in exchanges
            if not row.entry.voided_at
            for turn in turns.awaited(state)
        )


@pytest.mark.parametrize(
    ("seed", "rule"), [(1, "aces"), (2, "dice"), pytest.param(3, "aces", marks=pytest.mark.slow)]
)
def test_whatever_is_asked_every_exchange_can_end_and_the_sheets_add_up(
    table, monkeypatch, seed, rule
):
    table.configure(real_dice=True, opposed_rule=rule)
    brawl = Brawl(table, seed)
    monkeypatch.setattr("rolls.dice.one_face", brawl.face)
    after = brawl.snapshot()
    for _ in range(REQUESTS):
        response = brawl.random.choice((brawl.start, brawl.step, brawl.step))()
        assert response.status_code in (204, 403, 409, 422)
        before, after = after, brawl.snapshot()
        assert (after == before) == (response.status_code != 204)
        if after != before:
            brawl.check()
    table.gm.reads()
    while brawl.prompts:
        brawl.finish(brawl.prompts[0])
    brawl.check()
    assert Roll.objects.exists()
