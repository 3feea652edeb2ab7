"""What the teacher's pages show of assignments, in a number of queries that no class size moves."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from django.db.models import Count
from django.utils import timezone

from classroom.assignments.keys import KeyNotes, key_notes, unpictured_in
from classroom.assignments.locks import locked_positions, own_puzzles, teachers_puzzles
from classroom.assignments.other_keys import last_key, spelling_words
from classroom.assignments.solve_job import SEARCH_KINDS
from classroom.display.pictures import picture_url
from classroom.display.tiles import as_written, with_names
from classroom.kinds.base import Kind
from classroom.models import Assignment, Job, Pupil, Puzzle, SchoolClass, Submission
from classroom.models.submissions import SETTLED
from classroom.names.labels import distinct_names
from ladders import Rules
from ladders.generate.clues import avoided_in, gives_away

STATES = ("draft", "scheduled", "open", "past_due")
JOBS_LOOKED_AT = 20


def state_of(assignment: Assignment) -> str:
    now = timezone.now()
    if assignment.assigned_at is None:
        return "draft"
    if assignment.opens_at and assignment.opens_at > now:
        return "scheduled"
    return "past_due" if assignment.due_at and assignment.due_at < now else "open"


@dataclass(frozen=True)
class Summary:
    assignment: Assignment
    state: str
    ladders: list[Puzzle]
    pupils: int
    done: int  # pupils whose every ladder is finished or has the teacher's mark

    @property
    def changed(self) -> list[int]:
        return [puzzle.position for puzzle in self.ladders if puzzle.was_changed]

    @property
    def unreleased(self) -> list[int]:
        return [puzzle.position for puzzle in self.ladders if puzzle.unread]


def summaries(school_class: SchoolClass, assignments: Sequence[Assignment]) -> list[Summary]:
    ladders = defaultdict(list)
    for puzzle in Puzzle.objects.filter(assignment__in=assignments, pupil=None).defer("solution"):
        ladders[puzzle.assignment_id].append(puzzle)
    finished: dict[int, dict[int, int]] = defaultdict(dict)
    submissions = Submission.objects.filter(SETTLED, assignment__in=assignments)
    lists = Puzzle.objects.filter(assignment__in=assignments, position=Puzzle.MISSED_WORDS_POSITION)
    with_list = set(lists.values_list("assignment", "pupil"))
    counts = submissions.order_by().values_list("assignment", "pupil").annotate(Count("pk"))
    for assignment_id, pupil_id, count in counts:
        finished[assignment_id][pupil_id] = count - ((assignment_id, pupil_id) in with_list)
    pupils = Pupil.objects.present().filter(school_class=school_class).order_by()
    everyone = set(pupils.values_list("pk", flat=True))
    chosen = defaultdict(set)
    for path in ("assignments", "groups__assignments"):
        members = pupils.filter(**{f"{path}__in": assignments})
        for assignment_id, pupil_id in members.values_list(path, "pk"):
            chosen[assignment_id].add(pupil_id)

    def summary(assignment: Assignment) -> Summary:
        audience = everyone if assignment.whole_class else chosen[assignment.pk]
        ready = sum(puzzle.status == Puzzle.Status.READY for puzzle in ladders[assignment.pk])
        done = [pk for pk, count in finished[assignment.pk].items() if count >= ready]
        return Summary(
            assignment,
            state_of(assignment),
            ladders[assignment.pk],
            len(audience),
            len(audience.intersection(done)),
        )

    return [summary(assignment) for assignment in assignments]


@dataclass(frozen=True)
class ClueLine:
    word: str
    before: str
    clue: str
    gives_away: bool
    avoided: list[str]  # the words to avoid that the clue holds
    is_repeat: bool  # the word has its clue higher up


@dataclass(frozen=True)
class LadderCard:
    """One ladder as its teacher sees it."""

    puzzle: Puzzle
    locked: bool
    notes: KeyNotes
    clues: list[ClueLine]
    other_keys: list[list[str]]
    spelling_words: list[str]  # those of the teacher's list that the key holds
    boxes: dict[str, list[str]]  # by word, where a box holds a sound
    as_typed: list[str]  # the key, or the one that it last had, with its capitals
    pictures: dict[str, str]  # their addresses, by word


def _card(kind: Kind, rules: Rules, puzzle: Puzzle, pattern: Puzzle, *, locked: bool) -> LadderCard:
    rules = as_written(rules, puzzle)
    lines: list[ClueLine] = []
    for before, word, clue in zip(puzzle.key, puzzle.key[1:], puzzle.clues, strict=False):
        is_repeat = any(line.word == word for line in lines)
        tells = bool(clue) and gives_away(clue, word, rules.lexicon.language)
        lines.append(ClueLine(word, before, clue, tells, avoided_in(rules, clue), is_repeat))
    others = [
        key
        for key in puzzle.result.ladders
        if key != puzzle.key and not any(rules.avoids(rules.identity(word)) for word in key)
    ]
    spelt = spelling_words(rules, pattern, puzzle.key)
    notes = key_notes(rules, puzzle.key, typed=puzzle.typed)
    typed = list(map(with_names(rules, last_key(puzzle), puzzle.names).shown, last_key(puzzle)))
    unfamiliar = [word for word in notes.unfamiliar if word not in spelt]
    notes = replace(
        notes, unfamiliar=unfamiliar, unpictured=unpictured_in(kind, rules, puzzle.key[1:])
    )
    boxes = {word: rules.boxes(word) for word in puzzle.key if rules.graphemes}
    names = kind.pictures(rules.lexicon)
    pictures = {word: picture_url(names[word]) for word in puzzle.key if word in names}
    return LadderCard(
        puzzle, locked, notes, lines, others if puzzle.key else [], spelt, boxes, typed, pictures
    )


def cards(assignment: Assignment, rules: Rules, puzzles: Iterable[Puzzle]) -> list[LadderCard]:
    locked = locked_positions(assignment)
    by_position = {pattern.position: pattern for pattern in teachers_puzzles(assignment)}
    return [
        _card(
            assignment.ladder_kind,
            rules,
            p,
            by_position.get(p.position, p),
            locked=p.position in locked,
        )
        for p in puzzles
    ]


@dataclass(frozen=True)
class LadderChange:
    """What edits did to a ladder."""

    puzzle: Puzzle
    pupils: list[str]  # the names of those whose own ladder was dealt again
    lost_words: list[str]  # spelling words that it held, and that no ladder holds any more


def changes(assignment: Assignment, rules: Rules, puzzles: Sequence[Puzzle]) -> list[LadderChange]:
    changed = [puzzle for puzzle in puzzles if puzzle.was_changed]
    names = distinct_names(list(assignment.school_class.pupils.all())) if changed else {}
    in_keys = {word for puzzle in puzzles for word in puzzle.key}

    def change_to(puzzle: Puzzle) -> LadderChange:
        spelt = spelling_words(rules, puzzle, puzzle.previous_key)
        return LadderChange(
            puzzle,
            [name for pk, name in names.items() if pk in puzzle.redealt],
            [
                word
                for word in spelt
                if word not in in_keys and not rules.avoids(rules.identity(word))
            ],
        )

    return [each for each in map(change_to, changed) if each.pupils or each.puzzle.previous_key]


@dataclass(frozen=True)
class Hand:
    """One pupil's own ladders."""

    name: str
    cards: list[LadderCard]
    is_complete: bool


def hands(assignment: Assignment, rules: Rules, pupils: Sequence[Pupil]) -> list[Hand]:
    names = distinct_names(list(assignment.school_class.pupils.all()))
    owed = {pattern.position for pattern in teachers_puzzles(assignment) if pattern.is_complete}
    own = defaultdict(list)
    for card in cards(assignment, rules, own_puzzles(assignment).filter(pupil__in=pupils)):
        own[card.puzzle.pupil_id].append(card)
    return [
        Hand(names[p.pk], own[p.pk], owed <= {card.puzzle.position for card in own[p.pk]})
        for p in pupils
    ]


def shared_ladders(assignment: Assignment) -> list[int]:
    """The positions at which the words ran out, so that some pupils have the same ladder."""
    alike = own_puzzles(assignment).order_by().values("position", "start", "end")
    return sorted({row["position"] for row in alike.annotate(n=Count("pk")).filter(n__gt=1)})


@dataclass(frozen=True)
class Searches:
    running: Job | None
    failed: Job | None
    with_unused_words: Job | None


def searches(assignment: Assignment) -> Searches:
    """A failure is shown until the teacher dismisses it or asks for something else."""
    jobs = assignment.jobs.filter(kind__in=SEARCH_KINDS).order_by("-pk")[:JOBS_LOOKED_AT]
    latest = {job.kind: job for job in reversed(jobs)}.values()
    shown = [job for job in jobs if not job.payload.get("dismissed")]
    return Searches(
        running=next((job for job in reversed(jobs) if not job.is_finished), None),
        failed=next((j for j in shown if j in latest and j.status == Job.Status.FAILED), None),
        with_unused_words=next((job for job in shown if job.payload.get("unused")), None),
    )
