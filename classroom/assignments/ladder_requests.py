"""What a teacher asks for, and the ladders that answer it. Nothing here touches the database."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from classroom.assignments.fitted_requests import Refusals, next_best
from classroom.assignments.keys import (
    FoundLadder,
    checked_ends,
    checked_key,
    describe_key,
    key_holds,
    search,
    typed_key,
)
from classroom.assignments.library_ladders import as_found, suits
from classroom.assignments.spelling_sets import built_in_clues, checked_spelling_words, plan_set
from classroom.assignments.typed_ladders import read_ladder
from classroom.hosting.connections import give_back_connection
from classroom.kinds import source_of_keys
from classroom.kinds.base import Focus, Kind, Pairs
from classroom.languages import say
from ladders import (
    DIFFICULTIES,
    PRESETS,
    BadInput,
    Message,
    NoPuzzle,
    Puzzle,
    Rules,
    Shape,
    classics,
    hardest,
    normalize,
)
from ladders.errors import gettext_noop
from ladders.generate.giveaways import draw_without_giveaways
from ladders.generate.puzzles import by_difficulty
from ladders.generate.through_words import MAX_WORDS, ladders_through
from ladders.languages import language_of
from ladders.library import ladder_between
from ladders.phonics.boxes import letters_of
from ladders.solving import read_word

MAX_LADDERS = 20
MAX_STEPS = 15
FOR_BEGINNERS = 0  # as a length: the one that the language's first ladders have
MAX_SPELLING_WORDS = MAX_WORDS
SOURCES = ("suggest", "words", "spelling", "classics", "typed")
AGE_PRESETS = {preset.name: preset for preset in PRESETS}
SIZES = (*AGE_PRESETS, *DIFFICULTIES, "hardest")
TOO_FEW_WORDS = gettext_noop(
    "The graphemes taught so far make too few words for a new chain. "
    "Choose a later lesson, or type a chain of your own."
)
TOO_RARE = gettext_noop(
    "Too few words at this lesson make a chain that practises “%(graphemes)s”. "
    "Choose a later lesson, type a chain of your own, or set spelling words instead."
)


@dataclass(frozen=True)
class LadderRequest:
    """A request for ladders. Its fields are plain, so that it can wait in a job."""

    source: str = "suggest"
    start: str = ""
    end: str = ""
    words: list[str] = field(default_factory=list)  # spelling words, or a typed ladder
    pasted: list[list[str]] = field(default_factory=list)  # several typed ladders
    preset: str = ""  # one of SIZES; without it, `steps` counts
    length: int = 4
    steps: int = 4
    count: int = 1
    early: bool = False  # only words that a child of 6 to 8 reads
    aim: str = ""
    practise: list[str] = field(default_factory=list)
    focus: list[str] = field(default_factory=list)
    nonsense: bool = False
    # Which of "length", "steps" and "focus" may give way, if the words allow no such ladders.
    flexible: list[str] = field(default_factory=list)
    seed: int | None = None
    hold: bool = True  # once assigned, keep the ladders from pupils until they are released

    def resolved(self, language: str) -> "LadderRequest":
        """With an age preset, or a length for beginners, written out."""
        if (preset := AGE_PRESETS.get(self.preset)) is None:
            return replace(self, length=self.length or language_of(language).beginners_letters)
        early = preset.level == "early"
        return replace(
            self, preset="", length=preset.length_in(language), steps=preset.steps, early=early
        )

    @property
    def typed_ladders(self) -> list[list[str]]:
        return self.pasted or [self.words]

    def reshaped(self, shape: Shape) -> "LadderRequest":
        preset = AGE_PRESETS.get(self.preset)
        request = replace(self, preset="", early=preset.level == "early" if preset else self.early)
        return replace(request, length=shape.length, steps=shape.steps, count=shape.count)


CHAINS = LadderRequest(length=3, steps=5, count=3, flexible=["length", "steps"])


@dataclass(frozen=True)
class FoundLadders:
    ladders: list[FoundLadder]
    unused: list[dict[str, str]] = field(default_factory=list)  # spelling words, each with "why"
    clues: dict[str, str] = field(default_factory=dict)  # by word, where a plan has chosen them


def check_request(kind: Kind, rules: Rules, request: LadderRequest) -> LadderRequest:
    """The request with its words tidied, or a ValidationError for what no search could mend."""
    if objection := kind.objection_to(request.source, request.preset):
        raise ValidationError(objection)
    if kind.asks_her_words:
        return replace(request, words=checked_spelling_words(request.words), count=1)
    if request.source == "words":
        start, end = checked_ends(rules, request.start, request.end)
        return replace(request, start=start, end=end, count=1)
    if request.source == "typed":
        if len(request.pasted) > MAX_LADDERS:
            raise ValidationError(_("Paste at most %(limit)s ladders.") % {"limit": MAX_LADDERS})
        for written in request.typed_ladders:
            checked_key(rules, written)
        return replace(request, count=len(request.typed_ladders))
    if request.source == "spelling":
        if not 1 <= len(request.words) <= MAX_SPELLING_WORDS:
            message = _("Give 1 to %(limit)s spelling words.")
            raise ValidationError(message % {"limit": MAX_SPELLING_WORDS})
        return replace(request, words=[normalize(word) for word in request.words], count=1)
    if request.source == "classics" and not language_of(rules.lexicon.language).has_classics:
        raise ValidationError(_("Carroll’s classics need an English word list."))
    return request.resolved(rules.lexicon.language)


def find(
    kind: Kind,
    rules: Rules,
    request: LadderRequest,
    *,
    prefer_everyday: bool = True,
    exclude: Pairs = (),
    room: int = MAX_LADDERS,
) -> FoundLadders:
    """The ladders for a checked request. Raises `NoPuzzle` or `GaveUp`."""
    give_back_connection()
    if kind.asks_her_words:
        return _spelling_set(rules, request, room)
    unused: list[dict[str, str]] = []
    if request.source == "words":
        ends = request.start, request.end
        return FoundLadders([between(kind, rules, *ends, prefer_everyday=prefer_everyday)])
    if request.source == "typed":
        hers = [read_ladder(rules, written) for written in request.typed_ladders]
        return FoundLadders([typed_key(rules, ladder) for ladder in hers])
    if request.source == "spelling":
        plan = ladders_through(rules, request.words, steps=request.steps, seed=request.seed)
        puzzles = plan.puzzles
        unused = [{"word": each.word, "why": say(each.message)} for each in plan.unused]
    elif request.source == "classics":
        puzzles = _unseen(classics(rules), exclude, request.count)
    elif request.preset == "hardest":
        level = "everyday" if rules.lexicon.built_in and rules.level != "early" else rules.level
        longest = hardest(replace(rules, level=level), request.length, request.count + len(exclude))
        puzzles = _unseen(longest, exclude, request.count)
    else:
        focus, puzzles = _fitted(kind, rules, request.resolved(rules.lexicon.language), exclude)
        if focus != request.focus:
            graphemes = ", ".join(dict.fromkeys(map(letters_of, request.focus)))
            why = _("Too few words with “%(graphemes)s” make a chain, so these revise instead.")
            unused = [{"word": graphemes, "why": why % {"graphemes": graphemes}}]
    return FoundLadders([describe_key(rules, puzzle.key) for puzzle in puzzles], unused)


def between(
    kind: Kind, rules: Rules, start: str, end: str, *, prefer_everyday: bool = True
) -> FoundLadder:
    """A ladder of this kind between two words: the library's, if it has one that will do."""
    themed = kind.has_library and ladder_between(start, end, rules.lexicon.language)
    if themed and suits(rules, themed) and key_holds(rules, themed.key):
        return as_found(themed)
    found = search(rules, start, end, prefer_everyday=prefer_everyday)
    # The solver looks among all words. Where it gives up, the kind's few may still lead there.
    known = [found.start, found.end] if found.result.reason == "gave_up" else found.key
    key = known and kind.better_key(rules, known)
    return describe_key(rules, key) if key else found


def moves_for(kind: Kind, rules: Rules, request: LadderRequest) -> list[str]:
    """The extra moves that her two words need, where she has chosen none."""
    if request.source != "words" or rules.moves:
        return []
    with suppress(BadInput):  # which the check of the request will name
        for word in (request.start, request.end):
            read_word(rules, word)
        return kind.moves_between(rules, rules.spelling(request.start), rules.spelling(request.end))
    return []


def _spelling_set(rules: Rules, request: LadderRequest, room: int) -> FoundLadders:
    planned = plan_set(rules, request.words, steps=request.steps, seed=request.seed, room=room)
    asked = [word for ladder in planned.ladders for word in ladder.key[1:]]
    why = _("This word is not used in ladders.")
    unused = [{"word": word, "why": why} for word in planned.refused]
    return FoundLadders(planned.ladders, unused, built_in_clues(rules, asked, asked))


def _unseen(puzzles: Iterable[Puzzle], exclude: Pairs, count: int) -> list[Puzzle]:
    fresh = [puzzle for puzzle in puzzles if (puzzle.start, puzzle.end) not in exclude]
    if not fresh:
        raise NoPuzzle(Message(gettext_noop("These words make no more ladders of this kind.")))
    return fresh[:count]


def _fitted(
    kind: Kind, rules: Rules, request: LadderRequest, exclude: Pairs
) -> tuple[list[str], list[Puzzle]]:
    """The focus and the puzzles of the first request like this one that can be met."""
    refusals = Refusals()
    try:
        return request.focus, _by_steps(kind, rules, request, exclude)
    except NoPuzzle as refusal:
        asked = Shape(request.length, request.steps, request.count)
        refusals.note(request.focus, refusal.nearest)
        for shape, focus in next_best(asked, request.focus, request.flexible):
            if refusals.leave_hope_for(shape, focus):
                other = replace(request.reshaped(shape), focus=focus)
                try:
                    return focus, _by_steps(kind, rules, other, exclude)
                except NoPuzzle as failure:
                    refusals.note(focus, failure.nearest)
        if request.aim or not {"length", "steps"}.issubset(request.flexible):
            raise  # what she chose herself may be the cause
        named = {"graphemes": ", ".join(dict.fromkeys(map(letters_of, request.practise)))}
        message = Message(TOO_RARE, named) if request.practise else Message(TOO_FEW_WORDS)
        raise NoPuzzle(message, refusal.nearest) from refusal


def _by_steps(kind: Kind, rules: Rules, request: LadderRequest, exclude: Pairs) -> list[Puzzle]:
    def of_par(steps: int) -> list[Puzzle]:
        def draw(count: int) -> list[Puzzle]:
            return generate(kind, rules, replace(request, steps=steps, count=count), exclude)

        return draw_without_giveaways(draw, request.count)

    return (
        by_difficulty(request.preset, of_par, request.seed)
        if request.preset
        else of_par(request.steps)
    )


def generate(kind: Kind, rules: Rules, request: LadderRequest, exclude: Pairs = ()) -> list[Puzzle]:
    """Different puzzles of exactly the length and steps that are asked for."""
    under = partial(
        source_of_keys(kind, rules).generate,
        shape=Shape(request.length, request.steps, request.count),
        focus=Focus.of(request),
        seed=request.seed,
        exclude=exclude,
    )
    if not request.early:
        return under(rules)
    try:
        return under(replace(rules, level="early"))
    except NoPuzzle:
        if rules.lexicon.built_in:
            raise
        return under(rules)  # a teacher's own list may hold few graded words
