"""Runs the engine's exchanges against the database. Call these inside `writing`."""

from collections.abc import Iterable
from dataclasses import replace

from campaigns.models import Campaign, LogEntry, Membership, Ruleset
from campaigns.services.log import stamp_entry
from campaigns.services.writing import update
from characters.models import Character
from characters.services.numbers import change_number, note_appearances
from rolls import dice
from rolls.engine.exchange import machine, outcome, storage, turns
from rolls.engine.exchange.state import ACTIVE, TARGET, Blow, Need, Offer, protection_against
from rolls.engine.exchange.state import Exchange as State
from rolls.engine.exchange.steps import (
    Change,
    Declare,
    Effect,
    Pay,
    Protect,
    Step,
    WithdrawOffer,
)
from rolls.engine.exchange.turns import Turn
from rolls.models import Exchange, Prompt, Roll
from rolls.models.prompt import ProtectionShown, StepData
from rolls.models.roll import house_rules_of, stored_rules, stored_seat
from rolls.plans.carnevale import CarnevalePlan, protector
from rolls.plans.carnevale_refusals import in_words, why_out_of_play
from rolls.services.prompts import close_prompts, open_prompt
from rolls.statistics.tally import record_tally

PROMPT_KIND = "carnevale"
NUMBERS = {"life": "life_left", "will": "will_left", "stunned": "stunned"}


def turn_of(prompt: Prompt) -> Turn:
    step = StepData.of(prompt)
    return Turn(step.seat, step.need)


def characters_in(campaign: Campaign, state: State) -> dict[int, Character]:
    """The characters of an exchange, by id, as they are now."""
    ids = [fighter.id for fighter in state.fighters if fighter.id]
    return campaign.characters.in_bulk(ids) if ids else {}


class Play:
    """One exchange while an action moves it on. `pause` stores it and prompts whoever is next."""

    def __init__(self, member: Membership, row: Exchange, state: State | None = None) -> None:
        self.member, self.campaign = member, member.campaign
        self.row, self.entry = row, row.entry
        self.state = state or row.load()
        self.cast = characters_in(self.campaign, self.state)
        self.blows: list[Protect] = []

    @classmethod
    def begin(cls, member: Membership, entry: LogEntry, plan: CarnevalePlan) -> "Play":
        play = cls(member, Exchange(entry=entry), plan.start)
        note_appearances(entry, *plan.cast)
        play.take(plan.first_step)
        for seat, side in enumerate(plan.start.sides):
            if seat != ACTIVE and side.fighter.id is None:
                play.take(Declare(seat, side.fighter))
        return play

    def character_at(self, seat: int) -> Character | None:
        return self.cast.get(self.state.fighters[seat].id or 0)

    def take(self, step: Step) -> None:
        was_settled = self.state.settled
        with in_words():
            self.state, effects = machine.advance(self.state, step, dice.throw)
        self.apply(effects)
        if self.state.settled and not was_settled:
            self._record_rolls()
        if self.state.offer is Offer.OPEN and any(map(why_out_of_play, self.cast.values())):
            self.take(WithdrawOffer(TARGET))

    def apply(self, effects: Iterable[Effect]) -> None:
        for effect in effects:
            match effect:
                case Pay(character, will):
                    self._change(character, "will_left", -will, must_fit=True)
                case Change(character, number, by):
                    self._change(character, NUMBERS[number], by)
                case Protect():
                    self.blows.append(effect)

    def pause(self) -> None:
        is_new = self.row.pk is None
        if is_new:
            self.row.state = storage.to_json(self.state)
            self.row.save()
        else:
            update(self.row, state=storage.to_json(self.state))
            stamp_entry(self.campaign, self.entry)
        self._prompt(already=[] if is_new else list(self.row.prompts.filter(closed_at=None)))
        for protect in self.blows:
            victim = self.cast[protect.character]
            if not victim.is_casualty:  # The Life that a Critical takes may have been their last.
                blow = replace(protect.blow, source=self.state.active.fighter.name)
                strike(self.member, self.entry, victim, blow)

    def _change(self, character_id: int, field: str, by: int, *, must_fit: bool = False) -> None:
        change_number(
            member=self.member,
            character=self.cast[character_id],
            field=field,
            by=by,
            must_fit=must_fit,
            entry=self.entry,
        )

    def _record_rolls(self) -> None:
        for seat, side in enumerate(self.state.sides):
            roll = Roll.objects.create(
                entry=self.entry,
                character=self.character_at(seat),
                character_name=side.fighter.name,
                ruleset=Ruleset.CARNEVALE,
                kind=self.state.kind,
                asked=stored_seat(self.state, seat),
                house_rules=stored_rules(house_rules_of(self.campaign))
                | {"opposed": self.state.opposed_rule},
                faces=list(side.faces),
                # C16: a defender's dice have no outcome of their own.
                outcome=outcome.reading(self.state).outcome if seat == ACTIVE else "",
                by_hand=side.declared.by_hand,
            )
            record_tally(roll)

    def _prompt(self, already: list[Prompt]) -> None:
        awaited = turns.awaited(self.state)
        close_prompts(self.campaign, [each for each in already if turn_of(each) not in awaited])
        for turn in awaited:
            if turn in map(turn_of, already):
                continue
            # A hidden roll's prompts go to whoever made the roll, not to the character's owner.
            character = self.character_at(turn.seat) if self.entry.is_public else None
            open_prompt(
                self.campaign,
                entry=self.entry,
                kind=PROMPT_KIND,
                character=character,
                member=None if character else self.entry.author,
                exchange=self.row,
                data=self._step_data(turn),
            )

    def _step_data(self, turn: Turn) -> StepData:
        victim = self.character_at(TARGET) if self.state.attack.victim else None
        if victim and turn.need is Need.OPPORTUNITY:
            weapons = tuple(weapon.name for weapon in victim.weapons.all())
            return StepData(seat=turn.seat, need=turn.need, weapons=weapons)
        if victim and not victim.is_off_stage:
            armour = protector(victim)
            shown = ProtectionShown(rating=armour.rating, expertise=armour.expertise)
            return StepData(seat=turn.seat, need=turn.need, protection=shown)
        return StepData(seat=turn.seat, need=turn.need)


def strike(member: Membership, entry: LogEntry, victim: Character, blow: Blow) -> None:
    """C20: Damage reaches a character, whose player is asked for Protection."""
    with in_words():
        state = protection_against(blow, protector(victim))
    play = Play(member, Exchange(entry=entry), state)
    if state.settled:
        play.apply(outcome.consequences(state))
    play.pause()
