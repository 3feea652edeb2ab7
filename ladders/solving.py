"""The solver: the shortest ladders between two words, or why there is none."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from ladders.errors import BadInput, GaveUp, Message, gettext_noop
from ladders.grades import BLOCKED, EVERYDAY, LEVEL_BITS, LEVELS, WordTable
from ladders.moves import least_sound_steps, least_steps, may_join
from ladders.rules import Rules, familiar_first
from ladders.search.budget import Budget
from ladders.search.graph import graph_for, search_budget
from ladders.search.paths import (
    Links,
    Routes,
    best_ladder,
    count_ladders,
    first_ladders,
    layers_from,
)
from ladders.search.routes import cheapest, few_shortest, grade_at, order_for, shortest, steps_of
from ladders.words import MAX_LETTERS, MIN_LETTERS, alphabetical, normalize

LADDERS_SHOWN = 50
SMALL_ISLAND = 30

_REFUSALS = {
    "empty": gettext_noop("A word is missing."),
    "bad_length": gettext_noop("“%(word)s” does not have 2 to 15 letters."),
    "not_a_word": gettext_noop("“%(word)s” is not in the word list."),
    "blocked": gettext_noop("“%(word)s” is blocked, so it cannot be used here."),
    "avoided": gettext_noop("“%(word)s” is on the list of words to avoid."),
    "not_decodable": gettext_noop("“%(word)s” cannot be sounded out with the chosen graphemes."),
    "same_word": gettext_noop("The start and the end are the same word, “%(word)s”."),
}
_LONGER = gettext_noop(
    "To keep to familiar words, this ladder is longer than the shortest: "
    "%(steps)d steps instead of %(shortest)d."
)
_WIDER = {
    "everyday": gettext_noop("There is a ladder if everyday words are allowed."),
    "common": gettext_noop("There is a ladder if all common words are allowed."),
    "all": gettext_noop("There is a ladder if rarer words are allowed."),
}


@dataclass(frozen=True)
class Solution:
    """The best ladders between two words. If there are none, `steps` is None: see `reason`."""

    start: str
    end: str
    distance: int
    steps: int | None = None
    count: int = 0
    ladders: list[list[str]] = field(default_factory=list)
    shortest_steps: int | None = None
    shortest_count: int = 0
    unfamiliar: list[str] = field(default_factory=list)
    explanation: list[Message] = field(default_factory=list)
    reason: str | None = None
    aloof: list[str] = field(default_factory=list)
    island: list[str] = field(default_factory=list)
    reopening: list[str] = field(default_factory=list)
    wider_level: str | None = None

    @property
    def detours(self) -> int:
        return 0 if self.steps is None else self.steps - self.distance

    @property
    def longer_than_shortest(self) -> bool:
        return self.steps != self.shortest_steps


def read_word(rules: Rules, word: str) -> str:
    """The node of a word that may start or end a ladder; BadInput for any other."""
    identity = rules.identity(word)
    grade = rules.grade(identity)
    if rules.avoid and rules.avoids(identity):
        raise _refusal(rules, "avoided", word)
    if grade is not None and grade < BLOCKED and not rules.graphemes:
        return identity
    fits = MIN_LETTERS <= len(identity) <= MAX_LETTERS
    if not (fits and rules.allows(identity)):
        if rules.is_blocked(identity):
            raise _refusal(rules, "blocked", word)
        if grade is None:
            raise _refusal(
                rules, "not_a_word" if fits else "bad_length" if identity else "empty", word
            )
        if rules.graphemes and not rules.grapheme_index().decodes(identity):
            raise _refusal(rules, "not_decodable", word)
    return rules.node(identity)


def read_ends(rules: Rules, start: str, end: str) -> tuple[str, str]:
    first, last = read_word(rules, start), read_word(rules, end)
    if first == last:
        raise _refusal(rules, "same_word", end)
    if len(first) != len(last) and not may_join(rules, first, last):
        template = gettext_noop(
            "“%(start)s” and “%(end)s” differ in length: %(first)d and %(last)d."
        )
        start, end = normalize(start), normalize(end)
        params = {**_shown_ends(rules, start, end), "first": len(first), "last": len(last)}
        raise BadInput(Message(template, params), "unequal_lengths", end)
    return first, last


def _shown_ends(rules: Rules, start: str, end: str) -> dict[str, str]:
    return {"start": rules.shown(start), "end": rules.shown(end)}


def _refusal(rules: Rules, code: str, word: str) -> BadInput:
    word = normalize(word)[:40]
    return BadInput(Message(_REFUSALS[code], {"word": rules.shown(word)}), code, word)


def solve(rules: Rules, start: str, end: str, *, prefer_everyday: bool = False) -> Solution:
    """The best ladders from `start` to `end`. The level limits the rungs, not the ends."""
    first, last = read_ends(rules, start, end)
    budget = search_budget(rules)
    distance = least_sound_steps(rules, start, end) or least_steps(first, last, rules.moves)
    closed = rules.avoided_nodes()
    if ladders := few_shortest(rules, first, last, closed):
        ladders, count = ladders[:LADDERS_SHOWN], len(ladders)
    elif routes := shortest(rules, first, last, closed, budget):
        ladders, count = _list_and_count(rules, routes, first, last)
    else:
        failed = Solution(rules.spelling(start), rules.spelling(end), distance)
        return _explain_failure(rules, failed, first, last, budget)

    steps = shortest_steps = len(ladders[0]) - 1
    distance = min(distance, steps)  # a box of two sounds on the way can be a short cut
    shortest_count, explanation = count, []
    if prefer_everyday and (routes := cheapest(rules, first, last, closed, budget)):
        ladders, count = _list_and_count(rules, routes, first, last)
        steps = len(ladders[0]) - 1
        if steps > shortest_steps:
            explanation.append(Message(_LONGER, {"steps": steps, "shortest": shortest_steps}))

    table = _table_for(rules, ladders)
    unfamiliar = [
        table.spellings.get(node, node)
        for node in ladders[0][1:-1]
        if table.grades[node] & LEVEL_BITS > EVERYDAY
    ]
    _spell_out(ladders, table.spellings)
    if start != first or end != last or first in table.spellings or last in table.spellings:
        # What was typed decides between an end's spellings: cote, côte or côté.
        start, end = rules.spelling(start), rules.spelling(end)
        for ladder in ladders:
            ladder[0], ladder[-1] = start, end
    return Solution(
        start,
        end,
        distance,
        steps,
        count,
        ladders,
        shortest_steps,
        shortest_count,
        unfamiliar,
        explanation,
    )


def _spell_out(ladders: list[list[str]], spellings: dict[str, str]) -> None:
    """Turn the nodes of these ladders into words, in place. Most nodes are words already."""
    respelt = spellings.keys()
    for ladder in ladders:
        if not respelt.isdisjoint(ladder):
            ladder[:] = [spellings.get(node, node) for node in ladder]


def _table_for(rules: Rules, ladders: list[list[str]]) -> WordTable:
    """One table with all the words of these ladders, whatever their lengths."""
    if not rules.moves and not rules.graphemes:
        return rules.word_table(len(ladders[0][0]))
    nodes = set().union(*ladders)
    return WordTable(
        {node: grade_at(rules, node) for node in nodes},
        {node: rules.word_at(node) for node in nodes},
    )


def _list_and_count(
    rules: Rules, routes: Routes, start: str, end: str
) -> tuple[list[list[str]], int]:
    ladders = first_ladders(routes, start, LADDERS_SHOWN, order_for(rules))
    all_shown = len(ladders) < LADDERS_SHOWN
    return ladders, len(ladders) if all_shown else count_ladders(routes, start, end)


def par(rules: Rules, start: str, end: str) -> int | None:
    """The fewest steps through common words, or through all where only those join the pair."""
    first, last = read_ends(rules, start, end)
    attempts = familiar_first(rules)
    budget = search_budget(attempts[0])
    for attempt in attempts:
        if routes := shortest(attempt, first, last, rules.avoided_nodes(), budget):
            return steps_of(routes)
    return None


def _explain_failure(
    rules: Rules, failed: Solution, start: str, end: str, budget: Budget
) -> Solution:
    graph, closed = graph_for(rules), rules.avoided_nodes()
    names = {start: failed.start, end: failed.end}

    def spell(nodes: set[str]) -> list[str]:
        return sorted((names.get(node) or rules.word_at(node) for node in nodes), key=alphabetical)

    sides = ((start, graph), (end, graph.backward()))
    if closed and (routes := shortest(rules, start, end, frozenset(), budget)):
        words = spell(_reopening(rules, routes, start, end, budget))
        template = gettext_noop("The words to avoid block every ladder. Try allowing: %(words)s.")
        why = [Message(template, {"words": ", ".join(map(rules.shown, words))})]
        failed = replace(failed, reason="avoided", reopening=words, explanation=why)
    elif aloof := [names[node] for node, links in sides if not links[node]]:
        template = gettext_noop("“%(word)s” is aloof: no word at this level is one step from it.")
        why = [Message(template, {"word": rules.shown(word)}) for word in aloof]
        failed = replace(failed, reason="aloof", aloof=aloof, explanation=why)
    else:
        template = gettext_noop("“%(start)s” and “%(end)s” lie in separate groups of words.")
        why = [Message(template, _shown_ends(rules, failed.start, failed.end))]
        groups = [_small_group(links, node, budget) for node, links in sides]
        island = spell(min(filter(None, groups), key=len, default=set()))
        if island:
            template = gettext_noop("These words form an island: %(words)s.")
            why.append(Message(template, {"words": ", ".join(map(rules.shown, island))}))
        failed = replace(failed, reason="island", island=island, explanation=why)

    with suppress(GaveUp):  # the answer stands without this advice
        for level in LEVELS[LEVELS.index(rules.level) + 1 :]:
            if shortest(replace(rules, level=level), start, end, closed, budget):
                why = [*why, Message(_WIDER[level])]
                return replace(failed, wider_level=level, explanation=why)
    return failed


def _small_group(links: Links, node: str, budget: Budget) -> set[str]:
    group: set[str] = set()
    for layer in layers_from(links, node, frozenset(), budget):
        group |= layer
        if len(group) > SMALL_ISLAND:
            return set()
    return group


def _reopening(rules: Rules, routes: Routes, start: str, end: str, budget: Budget) -> set[str]:
    """Avoided words that each reopen the way or, if no one does, some that do so together."""
    graph, closed = graph_for(rules), rules.avoided_nodes()

    def met_from(links: Links, node: str) -> set[str]:
        layers = layers_from(links, node, closed, budget)
        return {other for layer in layers for near in layer for other in links[near]} & closed

    with suppress(GaveUp):
        if each := met_from(graph, start) & met_from(graph.backward(), end):
            return each
    return set(best_ladder(routes, start, end, closed.__contains__, None)) & closed
