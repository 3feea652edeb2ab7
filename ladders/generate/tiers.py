"""The order in which fair puzzles are offered: those whose keys read best come first."""

from dataclasses import dataclass

from ladders.rules import Rules
from ladders.word_facts import word_facts


@dataclass(frozen=True)
class Tier:
    """What a key must meet: no `shunned` word, and fewer than half of its words `dull`."""

    shunned: frozenset[str] = frozenset()
    dull: frozenset[str] = frozenset()


ANY_KEY = Tier()


def tiers_for(rules: Rules) -> list[Tier]:
    """Each asks less than the one before, and the last asks nothing."""
    if rules.level not in ("early", "everyday"):  # a teacher's own, ungraded words
        return [ANY_KEY]
    facts = word_facts(rules.lexicon)
    unfit = facts.unfit
    hard = facts.advanced | facts.function_words if rules.level == "early" else facts.advanced
    tiers = [Tier(unfit | hard, facts.inflected), Tier(unfit | hard), Tier(unfit), ANY_KEY]
    return list(dict.fromkeys(tiers))
