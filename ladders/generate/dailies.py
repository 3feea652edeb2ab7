"""Puzzles that everybody shares: one for each day, and Carroll's own."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cache
from itertools import islice
from random import Random

from ladders.errors import BadInput, Message, NoPuzzle, gettext_noop
from ladders.generate.catalogue import Pair, catalogue
from ladders.generate.puzzles import Puzzle, puzzle_from, word_choices
from ladders.hints import choose_key
from ladders.languages import DATA, language_of
from ladders.rules import Rules, familiar_first
from ladders.search.budget import Budget, sweep_budget
from ladders.solving import solve
from ladders.suitability import may_offer

PAR_BY_WEEKDAY = (3, 4, 4, 5, 6, 6, 7)
_LENGTHS = (4, 3, 5, 6)  # the later ones only where the earlier run short
_WEEKS_IN_A_YEAR = 53
_DAYS_IN_A_YEAR = 366
_WEEKS_WANTED = 5 * _WEEKS_IN_A_YEAR

# From Lewis Carroll's "Doublets" (1879).
CARROLL = (
    ("head", "tail"),
    ("pig", "sty"),
    ("four", "five"),
    ("wheat", "bread"),
    ("pen", "ink"),
    ("nose", "chin"),
    ("tears", "smile"),
    ("wet", "dry"),
    ("hare", "soup"),
    ("pitch", "tents"),
    ("eye", "lid"),
    ("pity", "good"),
    ("steal", "coins"),
    ("eel", "pie"),
    ("poor", "rich"),
    ("raven", "miser"),
    ("oat", "rye"),
    ("tree", "wood"),
    ("grass", "green"),
    ("ape", "man"),
    ("flour", "bread"),
    ("tea", "hot"),
    ("comb", "hair"),
    ("elm", "oak"),
    ("army", "navy"),
    ("beans", "shelf"),
    ("hook", "fish"),
    ("one", "two"),
    ("blue", "pink"),
    ("black", "white"),
    ("fish", "bird"),
    ("river", "shore"),
    ("witch", "fairy"),
    ("winter", "summer"),
)


def daily(rules: Rules, day: date, *, exclude: Iterable[tuple[str, str]] = ()) -> Puzzle:
    """The day's puzzle. Each par works through a fixed round of pairs that lasts over a year.

    A puzzle that holds an avoided word, or is in `exclude`, gives way to one outside the round.
    The days in data/dailies.tsv keep their puzzles, since a corrected word list reorders the round.
    """
    budget = sweep_budget(rules)
    steps = PAR_BY_WEEKDAY[day.weekday()]
    days_a_week = PAR_BY_WEEKDAY.count(steps)
    week = (day.toordinal() - 1) // 7  # day 1 was a Monday
    turn = week * days_a_week + PAR_BY_WEEKDAY[: day.weekday()].count(steps)
    excluded = [(rules.node(start), rules.node(end)) for start, end in exclude]

    for choice in word_choices(rules):
        shared = replace(choice, avoid=(), allowed=(), allow_blocked=False)
        fixed = _fixed_keys(shared)
        if day in fixed and may_offer(choice, *fixed[day]):
            ends = _ends(rules, fixed[day])
            if ends not in excluded and ends[::-1] not in excluded:
                return puzzle_from(list(fixed[day]))
        recent = (other for other in fixed if abs((day - other).days) <= _DAYS_IN_A_YEAR)
        excluded += [_ends(rules, fixed[other]) for other in recent]
        pairs = _round(shared, steps, budget)
        if len(pairs) < _WEEKS_IN_A_YEAR * days_a_week:
            continue
        start, end = pairs[turn % len(pairs)]
        key = catalogue(shared, len(start), steps, budget).key(start, end, budget)
        taken = (start, end) in excluded or (end, start) in excluded
        if not taken and not any(rules.avoids(rules.identity(word)) for word in key):
            return puzzle_from(key)
        for length in _LENGTHS:
            found = catalogue(choice, length, steps, budget)
            if pair := next(found.pairs(Random(turn), pairs + excluded), None):
                return puzzle_from(found.key(*pair, budget))
    template = gettext_noop("These words are too few for a year of daily ladders.")
    raise NoPuzzle(Message(template))


def _ends(rules: Rules, key: list[str]) -> Pair:
    return rules.node(key[0]), rules.node(key[-1])


def _fixed_keys(rules: Rules) -> dict[date, list[str]]:
    """The days whose keys ship as data. Only the plain game on a built-in list has any."""
    if not rules.lexicon.built_in or rules.level != "everyday" or rules.moves or rules.graphemes:
        return {}
    return _read_fixed_keys(rules.lexicon.name, "folded" if rules.fold_diacritics else "kept")


@cache
def _read_fixed_keys(lexicon: str, accents: str) -> dict[date, list[str]]:
    lines = (DATA / "dailies.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t")[2:] for line in lines if line.startswith(f"{lexicon}\t{accents}\t"))
    return {date.fromisoformat(day): key.split() for day, key in rows}


def _round(rules: Rules, steps: int, budget: Budget) -> list[Pair]:
    def make() -> list[Pair]:
        wanted = _WEEKS_WANTED * PAR_BY_WEEKDAY.count(steps)
        random = Random(steps)
        pairs: list[Pair] = []
        for length in _LENGTHS:
            if len(pairs) < wanted:
                found = catalogue(rules, length, steps, budget)
                pairs += islice(found.pairs(random), wanted - len(pairs))
        random.shuffle(pairs)
        return pairs

    settings = (rules.level, rules.fold_diacritics, rules.moves, rules.graphemes, steps)
    return rules.lexicon.daily_rounds.get(settings, make)


def classics(rules: Rules) -> list[Puzzle]:
    """Those of Carroll's pairs that these rules can solve, each with a key at free-play par."""
    if not language_of(rules.lexicon.language).has_classics:
        return []
    tries = familiar_first(rules)
    puzzles = []
    for start, end in CARROLL:
        with suppress(BadInput):
            keys = (choose_key(rules, solve(attempt, start, end)) for attempt in tries)
            key = next(filter(None, keys), None)
            if key and not any(map(rules.is_sensitive, key)):
                puzzles.append(puzzle_from(key))
    return puzzles
