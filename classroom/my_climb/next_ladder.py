"""Choosing and making a pupil's next ladder. It searches, so it is no work for /my/."""

import random
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.assignments.clues import known_clues, set_key
from classroom.assignments.ladder_requests import LadderRequest, find
from classroom.assignments.rules import rules_of
from classroom.errors import Conflict, Throttled
from classroom.models import Assignment, ClimbLadder, Pupil, Puzzle
from classroom.my_climb.levels import LEVELS, help_at, next_level
from classroom.my_climb.misses import misses_of
from classroom.my_climb.rows import new_row, options_of, practice, submission_of
from classroom.my_climb.secrecy import Secrets, may_be_given, secrets_from
from classroom.my_climb.stages import Stage, stages_of, usual_stages
from classroom.my_climb.voices import as_askable, can_be_asked
from ladders import LadderError, normalize

LADDERS_A_DAY = 200
LADDERS_REMEMBERED = 100  # none of these is drawn again while there are others
TIMES_A_SPELLING_WORD = 3  # among those, unless she misses it
CANDIDATES = 4
SHORTEST = 3


def next_ladder(pupil: Pupil, no_voice: Collection[str] = ()) -> ClimbLadder:
    """The ladder that she is on, else a new one. Her device cannot speak the languages given."""
    secrets = secrets_from(pupil)
    current = pupil.climb_ladders.open().first()
    if current and _still_fits(current, secrets) and can_be_asked(current, no_voice):
        return current
    if current:
        pupil.climb_ladders.filter(pk=current.pk).withdraw()
    today = pupil.climb_ladders.filter(active_at__gt=timezone.now() - timedelta(days=1))
    if today.count() >= LADDERS_A_DAY:
        raise Throttled(_("What a lot of climbing! Have a rest, and come back tomorrow."))
    ladders = _ladders_for(pupil, secrets, no_voice)
    ladder = next((each for each in ladders if can_be_asked(each, no_voice)), None)
    if ladder is None:
        raise Conflict(_("There is no ladder for you just now. Try again another day."))
    try:
        with transaction.atomic():
            ladder.save()
    except IntegrityError:  # another tab came first
        return pupil.climb_ladders.latest("pk")
    return ladder


def _still_fits(ladder: ClimbLadder, secrets: Secrets) -> bool:
    """Since it was made she may have moved, or her teacher may have set or avoided its words."""
    work = submission_of(ladder)
    is_here = ladder.school_class_id == ladder.pupil.school_class_id
    return is_here and may_be_given(work.assignment, work.puzzle, secrets)


def _ladders_for(
    pupil: Pupil, secrets: Secrets, no_voice: Collection[str]
) -> Iterator[ClimbLadder]:
    """Unsaved ladders, the most fitting first."""
    hers = pupil.climb_ladders.finished().filter(school_class=pupil.school_class_id)
    history = list(hers.defer("log", "state").reverse()[:LADDERS_REMEMBERED])
    level = next_level(history)
    stages = stages_of(pupil, secrets.assignment_ids)
    if history and not history[0].is_second_try:
        yield from _second_tries(pupil, secrets, stages, level, history[0])

    had = [each.puzzle["key"] for each in history]
    kinds = [each.options["kind"] for each in history if not each.is_second_try]

    def ladders_since(stage: Stage) -> int:
        return [*kinds, stage.options["kind"]].index(stage.options["kind"])

    for choices in (stages, usual_stages(pupil.school_class)):
        askable = [as_askable(stage, no_voice) for stage in choices]
        for stage in sorted(askable, key=ladders_since, reverse=True):
            yield from _new_ladders(pupil, secrets, stage, level, had)


def _second_tries(
    pupil: Pupil, secrets: Secrets, stages: Sequence[Stage], level: int, last: ClimbLadder
) -> Iterator[ClimbLadder]:
    usual_help = {stage.options["kind"]: stage.help_level for stage in stages}
    for miss in misses_of(pupil, secrets.assignment_ids):
        if miss.word in last.puzzle["key"]:
            continue  # she has only just seen it
        assignment = practice(pupil, options_of(miss.assignment))
        assignment.help_level = help_at(level, usual_help.get(assignment.kind, "none"))
        puzzle = miss.stretch(LEVELS[level].steps)
        if may_be_given(assignment, puzzle, secrets):
            ladder = new_row(pupil, assignment, puzzle, level)
            ladder.is_second_try = True
            yield ladder


def _new_ladders(
    pupil: Pupil, secrets: Secrets, stage: Stage, level: int, had: Sequence[list[str]]
) -> Iterator[ClimbLadder]:
    assignment = practice(pupil, stage.options)
    assignment.help_level = help_at(level, stage.help_level)
    request = _request(assignment, stage, level, had, secrets)
    if request is None:
        return
    set_work = Puzzle.objects.set_for(pupil).filter(assignment__school_class=pupil.school_class_id)
    set_ends = list(set_work.values_list("start", "end"))
    most_due = set(map(normalize, request.words[:1]))

    def unfitness(puzzle: Puzzle) -> tuple[int, bool]:
        return secrets.shared_steps(puzzle.key), most_due.isdisjoint(map(normalize, puzzle.key[1:]))

    for not_again in (had, had[:1]):  # an early lesson has few ladders, which then come round again
        seen = set_ends + [(key[0], key[-1]) for key in not_again]
        for puzzle in sorted(_puzzles(assignment, request, seen, secrets), key=unfitness):
            if puzzle.is_complete and may_be_given(assignment, puzzle, secrets):
                yield new_row(pupil, assignment, puzzle, level)


def _request(
    assignment: Assignment, stage: Stage, level: int, had: Sequence[list[str]], secrets: Secrets
) -> LadderRequest | None:
    steps, extra_length, _help = LEVELS[level]
    request = replace(stage.request, steps=steps, seed=random.getrandbits(31))
    if not assignment.ladder_kind.asks_her_words:
        length = max(request.length + extra_length, min(request.length, SHORTEST))
        flexible = ["length", "steps", "focus"]
        return replace(request, length=length, count=CANDIDATES, flexible=flexible)
    words = [w for w in dict.fromkeys(stage.words) if normalize(w) not in secrets.spelling_words]
    random.shuffle(words)
    times = Counter(normalize(word) for key in had for word in key[1:])
    words = [word for word in words if times[normalize(word)] < TIMES_A_SPELLING_WORD]
    words.sort(key=lambda word: times[normalize(word)])
    return replace(request, source="spelling", words=words[:steps]) if words else None


def _puzzles(
    assignment: Assignment, request: LadderRequest, seen: list[tuple[str, str]], secrets: Secrets
) -> Iterator[Puzzle]:
    rules = rules_of(assignment)
    rules = replace(rules, avoid={*rules.avoid, *secrets.spelling_words})
    kind = assignment.ladder_kind
    with suppress(LadderError):
        found = find(kind, rules, request, exclude=seen)
        for each in found.ladders:
            puzzle = Puzzle(start=each.start, end=each.end, names=each.names)
            clues = found.clues if kind.asks_her_words else known_clues(assignment, each.key[1:])
            set_key(assignment, puzzle, each.key, clues)
            yield puzzle
