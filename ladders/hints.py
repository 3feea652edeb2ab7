"""Hints, and the help that points at the letter to change."""

from collections.abc import Sequence
from collections.abc import Set as AbstractSet
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise

from ladders.errors import GaveUp
from ladders.grades import BLANK, inviting_patterns
from ladders.moves import compare, may_join, step
from ladders.rules import SAME_LETTER, Rules, familiar_first
from ladders.runs import RUN, invites_blocked, shared_ends
from ladders.search.budget import Budget
from ladders.search.graph import search_budget
from ladders.search.paths import Routes
from ladders.search.routes import most_familiar, sensitive_nodes, shortest, steps_of
from ladders.solving import Solution
from ladders.suitability import may_offer
from ladders.word_facts import word_facts
from ladders.words import MAX_LETTERS, MIN_LETTERS, fold


@dataclass(frozen=True)
class Hint:
    word: str | None  # None at the end, or when no word of the ladder leads there
    back_to: int | None = None
    detour: int = 0  # the steps by which keeping to everyday words lengthens the ladder


@dataclass(frozen=True)
class StepHelp:
    """To drop or rearrange there is no box to point at, and every box of the pattern is blank.

    A run's pattern holds the letters that it keeps, and `position` is the first of its blanks.
    A step by sound also leaves blank what it respells; `position` is the box of the new sound.
    """

    move: str | None
    position: int | None
    pattern: list[str]
    safe: bool
    spelt: list[str] = field(default_factory=list)  # the pattern as a reader should see it


def hint(rules: Rules, ladder: Sequence[str], end: str) -> Hint:
    """The next word of a shortest ladder from where the player stands, or the way back."""
    budget = search_budget(rules)
    nodes, goal = [rules.node(word) for word in ladder], rules.node(end)
    if not nodes or nodes[-1] == goal:
        return Hint(None)
    closed = rules.avoided_nodes()
    onward = _next_node(rules, nodes[-1], goal, closed, budget)
    if onward is not None and onward not in nodes:
        return Hint(rules.spelling(end) if onward == goal else rules.word_at(onward))
    for at in reversed(range(len(nodes) - 1)):
        if nodes[at] == onward or (
            not onward and _next_node(rules, nodes[at], goal, closed, budget)
        ):
            return Hint(rules.spelling(ladder[at]), at)
    return Hint(None)


def choose_hint(
    rules: Rules, ladder: Sequence[str], end: str, key: Sequence[str] = (), *, strict: bool = False
) -> Hint:
    """The hint to give a child: along the key, else by everyday words, else by common or any.

    With `strict`, no word is better than one that `may_offer` rejects. A search that gives up
    has found nothing.
    """
    if word := _next_in_key(rules, ladder, key):
        return Hint(word)
    everyday = _everyday_attempts(rules, [*ladder, end])
    for attempt in everyday + familiar_first(rules):
        with suppress(GaveUp):
            found = hint(attempt, ladder, end)
            if found.word and (
                found.back_to is not None or not strict or may_offer(rules, found.word)
            ):
                if attempt in everyday:
                    return replace(found, detour=_detour(rules, attempt, ladder, found, end, key))
                return found
    return Hint(None)


def _everyday_attempts(rules: Rules, given: Sequence[str]) -> list[Rules]:
    """First without the other country's words and literary forms, unless they are `given`."""
    if rules.level == "early":
        return []
    everyday, facts = replace(rules, level="everyday"), word_facts(rules.lexicon)
    identities = set(map(rules.identity, given))
    unfit = {word for word in facts.unfit if rules.identity(word) not in identities}
    return [replace(everyday, avoid={*rules.avoid, *unfit}), everyday] if unfit else [everyday]


def _detour(
    rules: Rules, everyday: Rules, ladder: Sequence[str], found: Hint, end: str, key: Sequence[str]
) -> int:
    """How many more steps over par the hinted way takes than the shortest from the last word."""
    hinted = [*ladder, found.word or ""] if found.back_to is None else ladder[: found.back_to + 1]
    if _next_in_key(rules, hinted, key):
        return 0

    def steps_in_all(attempt: Rules, begun: Sequence[str]) -> int | None:
        here, goal = rules.node(begun[-1]), rules.node(end)
        if here == goal:
            return len(begun) - 1
        routes = _routes(attempt, here, goal, attempt.avoided_nodes(), search_budget(attempt))
        return len(begun) - 1 + steps_of(routes) if routes else None

    longer = steps_in_all(everyday, hinted)
    with suppress(GaveUp):  # the hint stands without it
        if longer and (least := steps_in_all(familiar_first(rules)[0], ladder)):
            return max(0, longer - max(least, len(key) - 1))
    return 0


def choose_step_help(
    rules: Rules, ladder: Sequence[str], end: str, key: Sequence[str] = ()
) -> StepHelp | None:
    """The help to give a child. Unlike a hint it is free, so it never leads a longer way round."""
    for attempt in familiar_first(rules):
        with suppress(GaveUp):
            if found := step_help(attempt, ladder, end, key):
                return found
    return None


def _next_in_key(rules: Rules, ladder: Sequence[str], key: Sequence[str]) -> str | None:
    """The key's next word, while the ladder follows the key."""
    pairs = zip(ladder, key, strict=False)
    follows = all(rules.identity(word) == rules.identity(other) for word, other in pairs)
    return key[len(ladder)] if follows and len(ladder) < len(key) else None


def _routes(
    rules: Rules, here: str, goal: str, closed: AbstractSet[str], budget: Budget
) -> Routes | None:
    """The shortest ways on, past the sensitive words if there are any such."""
    fits = rules.graphemes or may_join(rules, here, goal)  # sunk leads to sulk, which is longer
    if here == goal or not fits or not MIN_LETTERS <= len(here) <= 2 * MAX_LETTERS:
        return None
    sensitive = sensitive_nodes(rules, here, goal)
    routes = shortest(rules, here, goal, closed | sensitive, budget)
    if routes is None and sensitive:
        routes = shortest(rules, here, goal, closed, budget)
    return routes


def _next_node(
    rules: Rules, here: str, goal: str, closed: AbstractSet[str], budget: Budget
) -> str | None:
    routes = _routes(rules, here, goal, closed, budget)
    if routes is None:
        return None
    risky = {node for node in routes[here] if is_risky(rules, here, node)}
    advanced = word_facts(rules.lexicon).advanced

    def flaws(node: str) -> int:
        return 4 if node in risky else rules.word_at(node) in advanced

    return most_familiar(rules, routes, here, goal, flaws)[1]


def step_help(
    rules: Rules, ladder: Sequence[str], end: str, key: Sequence[str] = ()
) -> StepHelp | None:
    """Help with the next step: the key's while the ladder follows it, else one found afresh."""
    nodes, goal = [rules.node(word) for word in ladder], rules.node(end)
    if not nodes or nodes[-1] == goal:
        return None
    if len(key) > len(nodes) and nodes == [rules.node(word) for word in key[: len(nodes)]]:
        return _help(rules, ladder[-1], key[len(nodes)])
    closed = (rules.avoided_nodes() | set(nodes[:-1])) - {goal}
    onward = _next_node(rules, nodes[-1], goal, closed, search_budget(rules))
    if onward is None:
        return None
    return _help(rules, ladder[-1], end if onward == goal else rules.word_at(onward))


def key_help(rules: Rules, key: Sequence[str]) -> list[StepHelp]:
    return [_help(rules, before, after) for before, after in pairwise(key)]


def _help(rules: Rules, before: str, after: str) -> StepHelp:
    pattern = rules.boxes(after)
    made = step(rules, before, after)
    if made.move == RUN and made.changed:
        return _run_help(rules, before, after, made.changed)
    if made.place is None:
        return StepHelp(made.move, None, [""] * len(pattern), True, [""] * len(pattern))
    spelt = rules.spelt_boxes(rules.spelling(after))
    for position in made.changed:
        pattern[position] = ""
        spelt = without_box(spelt, position)
    return StepHelp(made.move, made.place, pattern, not _invites_blocked(rules, pattern), spelt)


def _run_help(rules: Rules, before: str, after: str, changed: list[int]) -> StepHelp:
    boxes, spelt = rules.boxes(after), rules.spelt_boxes(rules.spelling(after))
    for position in changed:
        spelt = without_box(spelt, position)
    pattern = ["" if at in changed else box for at, box in enumerate(boxes)]
    run = shared_ends(rules.boxes(before), boxes)
    safe = not invites_blocked(rules.lexicon.language, boxes, run)
    return StepHelp(RUN, changed[0], pattern, safe, spelt)


def kept_letters(rules: Rules, before: str, after: str) -> str:
    """The half-filled word, as “_ _ _ r e s s”. Empty if nothing is kept that may be shown."""
    help_ = _help(rules, before, after)
    return " ".join(box or BLANK for box in help_.spelt) if help_.safe and any(help_.spelt) else ""


def without_box(spelt: Sequence[str], position: int) -> list[str]:
    """One box left blank; or both boxes of a ß or œ, since half of one would misspell the word."""
    first = position - (spelt[position] == SAME_LETTER)
    last = first + (SAME_LETTER in spelt[first + 1 : first + 2])
    return ["" if first <= at <= last else box for at, box in enumerate(spelt)]


def _invites_blocked(rules: Rules, pattern: list[str]) -> bool:
    shown = fold("".join(box or BLANK for box in pattern))
    if shown in inviting_patterns(rules.lexicon.language):
        return True
    return bool(rules.graphemes) and rules.grapheme_index().invites_blocked(pattern)


def is_risky(rules: Rules, before: str, after: str) -> bool:
    """Whether the help for the step between two nodes would invite a blocked word."""
    if rules.graphemes:  # the sounds say which boxes are blank: two of them, from base to bays
        return not _help(rules, rules.word_at(before), rules.word_at(after)).safe
    made = compare(before, after, rules.moves)
    if made.move == RUN and made.changed:
        return invites_blocked(rules.lexicon.language, after, shared_ends(before, after))
    if made.move not in ("change", "add"):
        return False
    (at,) = made.changed
    return fold(after[:at] + BLANK + after[at + 1 :]) in inviting_patterns(rules.lexicon.language)


def has_risky_place(rules: Rules, node: str) -> bool:
    """Whether a blank anywhere among the node's letters would invite a blocked word."""
    patterns = [fold(node[:at] + BLANK + node[at + 1 :]) for at in range(len(node))]
    return not inviting_patterns(rules.lexicon.language).isdisjoint(patterns)


def risky_rungs(rules: Rules, key: Sequence[str]) -> list[str]:
    """The words after the start whose half-filled form invites a blocked word."""
    helps = zip(key[1:], key_help(rules, key), strict=True)
    return [rules.spelling(word) for word, help_ in helps if not help_.safe]


def choose_key(rules: Rules, solution: Solution) -> list[str]:
    """The first ladder with the fewest sensitive words, then risky rungs. Empty if none."""

    def flaws(ladder: list[str]) -> tuple[int, int]:
        return sum(map(rules.is_sensitive, ladder)), len(risky_rungs(rules, ladder))

    return list(min(solution.ladders, key=flaws, default=[]))
