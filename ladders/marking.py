"""Marking: a verdict on every word, and Carroll's marks for the ladder."""

from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from ladders.errors import BadInput, Message, gettext_noop
from ladders.faults import FAULTS
from ladders.grades import LEVEL_BITS, LEVELS
from ladders.moves import Step, sound_alike, step
from ladders.rules import Rules
from ladders.runs import RUN
from ladders.solving import par as free_play_par

MAX_LADDER_WORDS = 10_000


@dataclass(frozen=True)
class WordVerdict:
    """The faults of one word, and the move and boxes that changed from the word before."""

    word: str
    faults: list[str]
    changed: list[int]
    move: str | None


@dataclass(frozen=True)
class Verdict:
    """The marks of a whole ladder. `faults` are the ladder's own; its words have theirs."""

    valid: bool
    steps: int
    par: int | None
    marks: int
    full_marks: int
    faults: list[str]
    words: list[WordVerdict]


def check_word(
    rules: Rules,
    ladder: Sequence[str],
    word: str,
    *,
    expected: str | None = None,
    end: str | None = None,
) -> WordVerdict:
    """The verdict on `word`, written after the words of `ladder`.

    Where a word was clued or dictated, pass it as `expected`. An empty string in `ladder`
    is a skipped rung, with which nothing is compared.
    """
    earlier = [rules.identity(other) for other in ladder]
    identity = rules.identity(word)
    is_last = end is not None and identity == rules.identity(end)
    is_end = not earlier or identity == earlier[0] or is_last
    verdict = _judge(rules, word, earlier[-1] if earlier else "", earlier, is_end)
    if expected is None:
        return replace(verdict, word=rules.spelling(end)) if end and is_last else verdict
    if identity == rules.identity(expected):
        return WordVerdict(rules.spelling(expected), [], verdict.changed, verdict.move)
    faults = [fault for fault in verdict.faults if fault != "above_level"]
    if "not_a_word" not in faults and "blocked" not in faults:
        faults.append("not_the_clue")
    return WordVerdict(verdict.word, faults, verdict.changed, verdict.move)


def _judge(
    rules: Rules, word: str, before: str, earlier: Container[str], is_end: bool
) -> WordVerdict:
    identity = rules.identity(word)
    made, faults = Step(None, []), []
    if before:
        made = step(rules, before, identity)
        if made.move is None:
            faults.append(_step_fault(rules, before, identity))
    if fault := _word_fault(rules, identity, is_end):
        faults.append(fault)
    if rules.avoids(identity):
        faults.append("avoided")
    if identity != before and identity in earlier:
        faults.append("repeated")
    return WordVerdict(
        rules.spelling(word), sorted(faults, key=FAULTS.index), made.changed, made.move
    )


def _step_fault(rules: Rules, before: str, word: str) -> str:
    old, new = rules.boxes(before), rules.boxes(word)
    if old == new or sound_alike(rules, before, word):
        return "no_change"
    if RUN in rules.moves:
        return "many_changes"
    if len(old) != len(new):
        length_is_legal = {1: "add", -1: "drop"}.get(len(new) - len(old)) in rules.moves
        return "many_changes" if length_is_legal else "wrong_length"
    return "rearranged" if sorted(old) == sorted(new) else "many_changes"


def _word_fault(rules: Rules, identity: str, is_end: bool) -> str | None:
    if rules.allows(identity):
        return None
    if rules.is_blocked(identity):
        return "blocked"
    grade = rules.grade(identity)
    if grade is None:
        return "not_a_word"
    too_rare = grade & LEVEL_BITS > LEVELS.index(rules.level) and not is_end
    if too_rare or (rules.graphemes and not rules.grapheme_index().decodes(identity)):
        return "above_level"
    return None


def mark(
    rules: Rules,
    words: Sequence[str],
    *,
    start: str | None = None,
    end: str | None = None,
    par: int | None = None,
    strict: bool = True,
    hints: int = 0,
) -> Verdict:
    """Mark a whole ladder. Its own first and last words stand in for `start` and `end`."""
    if len(words) > MAX_LADDER_WORDS:
        template = gettext_noop("A ladder can have at most 10,000 words.")
        raise BadInput(Message(template), "too_many_words")
    identities = [rules.identity(word) for word in words]
    first = rules.identity(start) if start else identities[0] if identities else ""
    last = rules.identity(end) if end else identities[-1] if identities else ""
    verdicts = []
    earlier: set[str] = set()
    for word, identity, before in zip(words, identities, ["", *identities], strict=False):
        spelt = rules.spelling(word, meant=filter(None, (start, end)))
        verdicts.append(_judge(rules, spelt, before, earlier, identity in (first, last)))
        earlier.add(identity)

    faults = []
    if identities and identities[0] != first:
        faults.append("wrong_start")
    if len(identities) < 2 or identities[-1] != last:
        faults.append("unfinished")
    if par is None:
        with suppress(BadInput):  # ends that have no par; their verdicts say why
            par = free_play_par(rules, first, last)
    steps = max(0, len(identities) - 1)
    valid = not faults and not any(verdict.faults for verdict in verdicts)
    full = full_marks(rules, first, last)
    marks = score(
        full=full,
        par=steps if par is None else par,
        steps=steps,
        valid=valid,
        faultless_steps=sum(not verdict.faults for verdict in verdicts[1:]),
        strict=strict,
        hints=hints,
    )
    return Verdict(valid, steps, par, marks, full, faults, verdicts)


def full_marks(rules: Rules, start: str, end: str) -> int:
    """The most marks to be had: one for each letter of the start and end words."""
    return len(rules.identity(start)) + len(rules.identity(end))


def score(
    *,
    full: int,
    par: int,
    steps: int,
    valid: bool,
    faultless_steps: int,
    strict: bool,
    hints: int = 0,
) -> int:
    half = (full + 1) // 2
    if valid:
        earned = max(full - max(0, steps - par), 0 if strict else half)
    else:
        earned = 0 if strict else min(faultless_steps, half - 1)
    return max(0, earned - hints)


def against_par(steps: int, par: int) -> str:
    if steps == par:
        return "par"
    return f"+{steps - par}" if steps > par else f"−{par - steps}"
