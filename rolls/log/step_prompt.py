"""What the prompt of a Carnevale exchange shows. Until it is filled in, it makes no queries."""

from typing import Any

from django import forms
from django.http import Http404, QueryDict
from django.utils.translation import gettext as _

from campaigns.models import Membership
from campaigns.view_helpers import accepted
from rolls.engine.carnevale import Kind
from rolls.engine.exchange import machine, turns
from rolls.engine.exchange.state import ACTIVE, Exchange, Need
from rolls.forms.steps import FORMS, DeclareForm, OpportunityForm
from rolls.models import Prompt
from rolls.models.prompt import StepData
from rolls.odds.bar import carnevale_bar
from rolls.plans.carnevale_refusals import in_words, why_out_of_play
from rolls.plans.fighters import protector
from rolls.presenters import carnevale as words
from rolls.presenters.carnevale_section import shown_die
from rolls.services.exchanges import Play, turn_of
from rolls.services.steps import declaration_step, plan_opportunity

TEMPLATE = "rolls/prompts/carnevale_step.html"


class StepPrompt:
    """`data` is what the person has entered so far; without it the form holds our suggestion."""

    def __init__(self, member: Membership, prompt: Prompt, data: QueryDict | None = None) -> None:
        if prompt.exchange is None:
            raise Http404
        self.member, self.prompt, self.row = member, prompt, prompt.exchange
        self.state = self.row.load()
        self.stored, self.turn = StepData.of(prompt), turn_of(prompt)
        self.seat, self.need = self.turn
        self.is_fresh = data is None
        self.form = FORMS[self.need](
            self._suggestion() if data is None else data, auto_id=f"prompt-{prompt.pk}-%s"
        )

    def _suggestion(self) -> dict[str, Any]:
        if self.need is Need.REROLL:
            return {"positions": list(turns.suggested_rerolls(self.state, self.seat))}
        weapons = self.stored.weapons or ("",)
        untouched = {"will": 0, "modifier": 0, "rerolls": 0, "target": self.state.target}
        return {"weapon": weapons[0], **untouched}

    def context(self) -> dict[str, Any]:
        context = {
            "prompt": self.prompt,
            "form": self.form,
            "need": self.need.value,
            "name": words.name_at(self.state, self.seat),
            "rival": words.name_at(self.state, ACTIVE),
            "title": words.title(self.state),
            "is_protection": self.state.kind is Kind.PROTECTION,
            "out_of_play": self._out_of_play(),
        }
        if not context["out_of_play"]:
            context |= self._fixed()
            accepted(self.form, lambda: context.update(self._preview()))
        return context

    def _out_of_play(self) -> str:
        cast = [self.prompt.character] if self.prompt.character else []
        if not self.is_fresh:
            cast = Play(self.member, self.row).at_stake
        return " ".join(filter(None, map(why_out_of_play, cast)))

    def _fixed(self) -> dict[str, Any]:
        """The part of the context that does not depend on what has been entered."""
        state, seat, form = self.state, self.seat, self.form
        if isinstance(form, DeclareForm):
            return {
                "stat": words.stat_name(state.stat),
                "blow": state.blow,
                "rival_pool": " · ".join([words.pool_sum(state), *words.conditions(state)]),
            }
        if isinstance(form, OpportunityForm):
            weapons = [(name, name) for name in self.stored.weapons]
            form.fields["weapon"].widget.choices = [*weapons, ("", _("Unarmed"))]
            return {}
        if self.need is Need.REROLL:
            return self._dice(form)
        return {
            "count": machine.faces_wanted(state, self.turn),
            "destiny_first": seat == ACTIVE
            and (self.need is Need.THROW or 0 in state.active.rerolled),
        }

    def _dice(self, form: forms.Form) -> dict[str, Any]:
        state, seat = self.state, self.seat
        ticked = [str(position) for position in form["positions"].value() or ()]
        dice = [
            {
                "shown": shown_die(state, seat, position, face),
                "is_free": position in turns.rerollable(state, seat),
                "is_ticked": str(position) in ticked,
            }
            for position, face in enumerate(state.sides[seat].thrown)
        ]
        standings = [
            f"{words.name_at(state, at)}: {words.aces(state.aces(at))}"
            for at, side in enumerate(state.sides)
            if side.has_thrown and state.opponents
        ]
        return {"dice": dice, "allowance": state.allowance(seat), "standings": standings}

    def _preview(self) -> dict[str, Any]:
        """What the answer would come to, as it is entered now."""
        state, seat, form, character = self.state, self.seat, self.form, self.prompt.character
        armour = self.stored.protection
        protection = armour.fighter(state.attack.victim) if armour and state.attack.victim else None
        if self.need is Need.REROLL:
            positions = form.cleaned_data["positions"]
            with in_words():
                turns.check_rerolls(state, seat, positions)
            return {"bar": carnevale_bar(state, seat, protection=protection, rerolling=positions)}
        if isinstance(form, DeclareForm) and character:
            target = form.cleaned_data["target"]
            step = declaration_step(state, seat, character, form.declaration(), target)
            with in_words():
                declared = machine.declared(state, step)
            return _pool(declared, seat) | {"bar": carnevale_bar(declared, seat)}
        if isinstance(form, OpportunityForm):
            return {} if self.is_fresh else self._opportunity(form)
        return {"bar": carnevale_bar(state, seat, protection=protection, may_add_will=False)}

    def _opportunity(self, form: OpportunityForm) -> dict[str, Any]:
        fumbled, weapon = Play(self.member, self.row), form.cleaned_data["weapon"]
        plan = plan_opportunity(self.member.campaign, fumbled, weapon, form.declaration())
        state, victim = plan.before_the_throw(), plan.cast[-1]
        protection = None if victim.is_off_stage else protector(victim)
        return _pool(state, ACTIVE) | {"bar": carnevale_bar(state, protection=protection)}


def _pool(state: Exchange, seat: int) -> dict[str, Any]:
    return {"pool": words.pool_sum(state, seat), "conditions": words.conditions(state, seat)}
