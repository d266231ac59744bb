"""Exact odds, worked out by running the rule functions over every way the dice can fall."""

from rolls.engine.odds.carnevale import CarnevaleOdds, CarnevaleQuestion, Pool, carnevale_odds
from rolls.engine.odds.consequences import ExchangeOdds, exchange_odds
from rolls.engine.odds.exchange import question_for
from rolls.engine.odds.extended import chance_of_finishing
from rolls.engine.odds.narrative import NarrativeOdds, narrative_odds

__all__ = [
    "CarnevaleOdds",
    "CarnevaleQuestion",
    "ExchangeOdds",
    "NarrativeOdds",
    "Pool",
    "carnevale_odds",
    "chance_of_finishing",
    "exchange_odds",
    "narrative_odds",
    "question_for",
]
