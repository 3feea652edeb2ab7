"""The ladders that are taught, stored or not, and the sealed form in which a browser holds one."""

from collections.abc import Sequence
from copy import copy
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from django.core import signing
from django.shortcuts import get_object_or_404
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from classroom.answers.climb import begin_climb
from classroom.errors import Conflict
from classroom.kinds.base import Kind
from classroom.kinds.climb import Climb
from classroom.models import Assignment, Puzzle, SchoolClass, Viewer

_SALT = "laddergram.teach.1"


@dataclass(frozen=True)
class Ladder:
    key: list[str]  # start and end included; the start of a hear-and-spell list is ""
    clues: list[str] = field(default_factory=list)  # one for each word after the start
    typed: bool = False  # it stands whatever the rules say of its words and steps
    names: list[str] = field(default_factory=list)  # the words that keep a capital
    splits: dict[str, list[str]] = field(default_factory=dict)  # her own sound boxes, by word

    @classmethod
    def of(cls, found: Any, clues: Sequence[str] = ()) -> "Ladder":
        """That of a `Puzzle` or a `FoundLadder`."""
        return cls(found.key, list(clues), found.typed, found.names, found.splits)


@dataclass(frozen=True)
class LadderSet:
    title: str
    assignment: Assignment  # holds the rules, and need not be saved
    ladders: Sequence[Ladder]
    options: dict[str, Any] = field(default_factory=dict)  # what an unsaved one is made of
    language: str | None = field(default_factory=get_language)  # the class is spoken to in it

    def climb(self, ladder: Ladder) -> Climb:
        """A climb at the ladder's foot. Even a test is marked word by word."""
        assignment = copy(self.assignment)
        assignment.mode = Assignment.Mode.PRACTICE
        puzzle = Puzzle(start=ladder.key[0], end=ladder.key[-1], **asdict(ladder))
        return begin_climb(assignment, puzzle)

    def seal(self, ladder: Ladder) -> str:
        """The ladder goes in whole, so that an edit in another tab leaves the lesson be."""
        state = {
            "assignment": self.assignment.pk,
            "options": self.options,
            "language": self.language,
        }
        return signing.dumps(state | {"ladder": asdict(ladder)}, salt=_SALT, compress=True)


def unstored_set(
    kind: Kind, lexicon: str, title: str, ladders: Sequence[Ladder], **options: Any
) -> LadderSet:
    """A set with no row. `options` are fields of an assignment, such as `moves` or `graphemes`."""
    return _unstored(title, ladders, {"kind": kind.name, "lexicon": lexicon, **options})


def _unstored(title: str, ladders: Sequence[Ladder], options: dict[str, Any]) -> LadderSet:
    return LadderSet(title, Assignment(school_class=SchoolClass(), **options), ladders, options)


def puzzles_to_teach(assignment: Assignment, pupil_id: int | None = None) -> list[Puzzle]:
    """The teacher's ladders that have a key, or those that were dealt to one pupil."""
    puzzles = assignment.puzzles.filter(pupil=pupil_id).exclude(status=Puzzle.Status.SOLVING)
    return [puzzle for puzzle in puzzles.defer(*Puzzle.EDITING_FIELDS) if puzzle.key]


def stored_set(assignment: Assignment, puzzles: Sequence[Puzzle] | None = None) -> LadderSet:
    puzzles = puzzles_to_teach(assignment) if puzzles is None else puzzles
    ladders = [Ladder.of(puzzle, puzzle.clues) for puzzle in puzzles]
    return LadderSet(
        assignment.title, assignment, ladders, language=assignment.school_class.language
    )


def unseal(sealed: str, user: Viewer) -> LadderSet:
    """A set of the one ladder. That of an assignment opens for the class's teachers alone."""
    try:
        state = signing.loads(sealed, salt=_SALT)
    except signing.BadSignature as error:
        raise Conflict(_("This ladder cannot go on. Open it again.")) from error
    ladders, language = [Ladder(**state["ladder"])], state["language"]
    if state["assignment"] is None:
        return replace(_unstored("", ladders, state["options"]), language=language)
    visible = Assignment.objects.visible_to(user).select_related("school_class")
    assignment = get_object_or_404(visible, pk=state["assignment"])
    return LadderSet("", assignment, ladders, language=language)
