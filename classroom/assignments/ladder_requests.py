"""What a teacher asks for, and the ladders that answer it. Nothing here touches the database."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from classroom.assignments.keys import FoundLadder, checked_ends, checked_key, described, search
from classroom.hosting.connections import give_back_connection
from classroom.languages import say
from ladders import (
    DIFFICULTIES,
    PRESETS,
    Message,
    NoPuzzle,
    Puzzle,
    Rules,
    Shape,
    classics,
    hardest,
    suggest,
)
from ladders.errors import gettext_noop
from ladders.generate.chains import chains
from ladders.generate.clues import clue_ladders
from ladders.generate.giveaways import draw_without_giveaways
from ladders.generate.spelling import MAX_WORDS, spelling_ladders
from ladders.languages import language_of

MAX_LADDERS = 20
MAX_STEPS = 15
MAX_SPELLING_WORDS = MAX_WORDS
SOURCES = ("suggest", "words", "spelling", "classics", "typed")
AGE_PRESETS = {preset.name: preset for preset in PRESETS}
SIZES = (*AGE_PRESETS, *DIFFICULTIES, "hardest")

Pairs = Sequence[tuple[str, str]]


@dataclass(frozen=True)
class LadderRequest:
    """A request for ladders. Its fields are plain, so that it can wait in a job."""

    source: str = "suggest"
    start: str = ""
    end: str = ""
    words: list[str] = field(default_factory=list)  # spelling words, or a typed ladder
    preset: str = ""  # one of SIZES; without it, `steps` counts
    length: int = 4
    steps: int = 4
    count: int = 1
    early: bool = False  # only words that a child of 6 to 8 reads
    aim: str = ""
    practise: list[str] = field(default_factory=list)
    seed: int | None = None
    hold: bool = True  # once assigned, keep the ladders from pupils until they are released

    def resolved(self) -> "LadderRequest":
        """With an age preset written out."""
        if (preset := AGE_PRESETS.get(self.preset)) is None:
            return self
        early = preset.level == "early"
        return replace(self, preset="", length=preset.length, steps=preset.steps, early=early)

    def reshaped(self, shape: Shape) -> "LadderRequest":
        wish = replace(self.resolved(), preset="")
        return replace(wish, length=shape.length, steps=shape.steps, count=shape.count)


@dataclass(frozen=True)
class FoundLadders:
    ladders: list[FoundLadder]
    unused: list[dict[str, str]] = field(default_factory=list)  # spelling words, each with "why"


def check_request(rules: Rules, wish: LadderRequest) -> LadderRequest:
    """The wish with its words tidied, or a ValidationError for what no search could mend."""
    if wish.source == "words":
        start, end = checked_ends(rules, wish.start, wish.end)
        return replace(wish, start=start, end=end, count=1)
    if wish.source == "typed":
        return replace(wish, words=checked_key(rules, wish.words), count=1)
    if rules.graphemes and (wish.source != "suggest" or wish.preset == "hardest"):
        raise ValidationError(_("Phonics chains are suggested by length and steps, or typed."))
    if wish.source == "spelling":
        if not 1 <= len(wish.words) <= MAX_SPELLING_WORDS:
            message = _("Give 1 to %(limit)s spelling words.")
            raise ValidationError(message % {"limit": MAX_SPELLING_WORDS})
        return replace(wish, count=1)
    if wish.source == "classics" and not language_of(rules.lexicon.language).has_classics:
        raise ValidationError(_("Carroll’s classics need an English word list."))
    return wish.resolved()


def find(
    rules: Rules,
    wish: LadderRequest,
    *,
    clued: bool = False,
    prefer_everyday: bool = True,
    exclude: Pairs = (),
) -> FoundLadders:
    """The ladders for a checked wish. Raises `NoPuzzle` or `GaveUp`."""
    give_back_connection()
    unused: list[dict[str, str]] = []
    if wish.source == "words":
        return FoundLadders([search(rules, wish.start, wish.end, prefer_everyday=prefer_everyday)])
    if wish.source == "typed":
        return FoundLadders([described(rules, wish.words)])
    if wish.source == "spelling":
        plan = spelling_ladders(rules, wish.words, steps=wish.steps, seed=wish.seed)
        puzzles = plan.puzzles
        unused = [{"word": each.word, "why": say(each.message)} for each in plan.unused]
    elif wish.source == "classics":
        puzzles = _unseen(classics(rules), exclude, wish.count)
    elif wish.preset == "hardest":
        level = "everyday" if rules.lexicon.built_in and rules.level != "early" else rules.level
        longest = hardest(replace(rules, level=level), wish.length, wish.count + len(exclude))
        puzzles = _unseen(longest, exclude, wish.count)
    else:
        puzzles = _by_steps(rules, wish.resolved(), clued, exclude)
    return FoundLadders([described(rules, puzzle.key) for puzzle in puzzles], unused)


def _unseen(puzzles: Iterable[Puzzle], exclude: Pairs, count: int) -> list[Puzzle]:
    fresh = [puzzle for puzzle in puzzles if (puzzle.start, puzzle.end) not in exclude]
    if not fresh:
        raise NoPuzzle(Message(gettext_noop("These words make no more ladders of this kind.")))
    return fresh[:count]


def _by_steps(rules: Rules, wish: LadderRequest, clued: bool, exclude: Pairs) -> list[Puzzle]:
    least, most = DIFFICULTIES.get(wish.preset, (wish.steps, wish.steps))
    failures = {}

    def draw(steps: int, count: int) -> list[Puzzle]:
        shaped = replace(wish, steps=steps, count=count)
        return generate(rules, shaped, clued=clued, exclude=exclude)

    for steps in Random(wish.seed).sample(range(least, most + 1), most + 1 - least):
        try:
            return draw_without_giveaways(partial(draw, steps), wish.count)
        except NoPuzzle as failure:
            failures[steps] = failure
    raise failures[least]


def has_shipped_clues(rules: Rules) -> bool:
    return language_of(rules.lexicon.language).has_clues and rules.lexicon.built_in


def generate(
    rules: Rules, wish: LadderRequest, *, clued: bool = False, exclude: Pairs = ()
) -> list[Puzzle]:
    """Different puzzles of exactly the wish's length and steps."""
    if wish.early and not rules.lexicon.built_in:
        with suppress(NoPuzzle):  # a teacher's own list may hold few graded words
            return _generate(replace(rules, level="early"), wish, clued, exclude)
    elif wish.early:
        rules = replace(rules, level="early")
    return _generate(rules, wish, clued, exclude)


def _generate(rules: Rules, wish: LadderRequest, clued: bool, exclude: Pairs) -> list[Puzzle]:
    length, steps, count, seed = wish.length, wish.steps, wish.count, wish.seed
    if rules.graphemes:
        return chains(
            rules,
            length,
            steps,
            count=count,
            seed=seed,
            aim=wish.aim or None,
            practise=wish.practise,
            exclude=exclude,
        )
    if clued and has_shipped_clues(rules):
        return clue_ladders(rules, length, steps, count=count, seed=seed, exclude=exclude)
    return suggest(rules, length, steps, count=count, seed=seed, exclude=exclude)
