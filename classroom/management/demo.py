"""A class with a few weeks of work behind it, to try Laddergram on."""

import secrets
from dataclasses import dataclass
from datetime import timedelta
from random import Random
from typing import Any

from django.urls import reverse
from django.utils import timezone

from classroom.answers.log import new_event, open_submission, record
from classroom.assignments.clues import known_clues, set_key
from classroom.assignments.keys import describe_key
from classroom.assignments.ladder_requests import MAX_LADDERS
from classroom.assignments.rules import rules_of
from classroom.assignments.spelling_sets import plan_set
from classroom.classes.membership import add_pupils, create_class
from classroom.classes.passwords import picture_password_of
from classroom.models import Assignment, Entry, Group, Pupil, Puzzle, SchoolClass, Teacher
from classroom.models.solutions import Recipe
from ladders.phonics.boxes import spell

EMAIL = "demo@example.org"
NAMES = """Ada Okafor, Ben Larsen, Chloé Martin, Dev Patel, Elif Kaya, Finn Walsh, Grace Lin,
Hugo Silva, Isla Reid, Jonas Weber, Kofi Mensah, Lena Novak, Maya Cohen, Noah Baker"""
SPELLINGS = ["action", "station", "address", "February", "don't"]
SLIPS = {"a": "e", "e": "i", "i": "e", "o": "u", "u": "o", "b": "d", "d": "b", "sh": "ch"}


@dataclass(frozen=True)
class DemoSignIn:
    email: str
    password: str
    class_code: str
    pupil_name: str
    pupil_password: str
    card_path: str


def add_demo() -> DemoSignIn:
    """Make the class if it is not there. The password is new each time, so none is well known."""
    teacher = Teacher.objects.filter(email=EMAIL).first()
    teacher = teacher or Teacher.objects.create_teacher(EMAIL, "Demo teacher", None)
    password = secrets.token_hex(5)
    teacher.set_password(password)
    teacher.save(update_fields=["password"])
    pupils = Pupil.objects.filter(school_class__in=SchoolClass.objects.visible_to(teacher).in_use())
    pupil = pupils.present().first() or _make_class(teacher)
    pupil_password = pupil.word_password
    if pupil.school_class.sign_in == SchoolClass.SignIn.PICTURES:
        pupil_password = ", ".join(picture.name for picture in picture_password_of(pupil))
    card_path = reverse("card", args=[pupil.card_token])
    code = pupil.school_class.code
    return DemoSignIn(EMAIL, password, code, pupil.first_name, pupil_password, card_path)


def _make_class(teacher: Teacher) -> Pupil:
    """Make the class and its work. Returns the one pupil who has not begun today's ladders."""
    school_class = create_class(teacher, "Demo class")
    names = [(*name.split(), f"S{number}") for number, name in enumerate(NAMES.split(","), 1001)]
    pupils = add_pupils(school_class, names)
    Group.objects.create(school_class=school_class, name="Owls").pupils.set(pupils[::3])
    graphemes = [*"satpinmdgockerhbu", "sh", "ch"]

    def lesson(title: str, days_ago: int, routes: list[str], **options: Any) -> None:
        _hold_lesson(school_class, title, days_ago, pupils[days_ago == 0 :], routes, options)

    lesson("First steps", 21, ["cat cot dot dog", "cat cot cog dog"])
    lesson("What can you see?", 17, ["nut hut hat rat bat"], kind="picture")
    lesson("Sh and ch", 14, ["shop chop chip chin bin"], kind="phonics", graphemes=graphemes)
    lesson("Follow the clues", 9, ["hen pen pet pot hot"], kind="clue", hide_end=True)
    _hold_spelling_lesson(school_class, pupils, days_ago=7)
    lesson("Friday test", 5, ["love live like lake", "love lone lane lake"], mode="test")
    lesson(
        "From cold to warm",
        0,
        [
            "cold cord card ward warm",
            "cold cord word ward warm",
            "cold cord word worm warm",
            "cold hold hood wood word worm warm",
        ],
    )
    return pupils[0]


def _hold_lesson(
    school_class: SchoolClass,
    title: str,
    days_ago: int,
    pupils: list[Pupil],
    routes: list[str],
    options: dict[str, Any],
) -> None:
    """Assign the first route, and let each pupil climb one of them, with a child's slips."""
    random = Random(title)
    assignment = _assign(school_class, title, days_ago, options)
    ladder = describe_key(rules_of(assignment), routes[0].split())
    puzzle = Puzzle(assignment=assignment, position=1, start=ladder.start, end=ladder.end)
    set_key(assignment, puzzle, ladder.key, known_clues(assignment, ladder.key))
    puzzle.save()
    for pupil in pupils:
        words = random.choice(routes).split()[1:]
        if not days_ago and random.random() < 0.4:
            words = words[: random.randrange(1, len(words))]
        elif days_ago and not assignment.is_test and random.random() < days_ago / 50:
            words = words[:-1]
        _climb(puzzle, pupil, words, random, hand_in=days_ago > 0)
    if days_ago:
        _backdate(assignment)


def _hold_spelling_lesson(school_class: SchoolClass, pupils: list[Pupil], days_ago: int) -> None:
    assignment = _assign(school_class, "Spellings of the week", days_ago, {"kind": "spelling"})
    planned = plan_set(rules_of(assignment), SPELLINGS, steps=3, seed=1, room=MAX_LADDERS)
    clues = known_clues(assignment, (word for each in planned.ladders for word in each.key[1:]))
    random = Random(assignment.title)
    for position, ladder in enumerate(planned.ladders, 1):
        puzzle = Puzzle(
            assignment=assignment, position=position, start=ladder.start, end=ladder.end
        )
        puzzle.recipe = Recipe(keeps_key=True, spelling=SPELLINGS)
        set_key(assignment, puzzle, ladder.key, clues)
        puzzle.save()
        for pupil in pupils:
            _climb(puzzle, pupil, ladder.key[1:], random, hand_in=True)
    _backdate(assignment)


def _assign(
    school_class: SchoolClass, title: str, days_ago: int, options: dict[str, Any]
) -> Assignment:
    when = timezone.now() - timedelta(days=days_ago)
    return Assignment.objects.create(
        school_class=school_class,
        title=title,
        created_at=when,
        assigned_at=when,
        due_at=(when + timedelta(days=2)).replace(hour=15, minute=0, second=0, microsecond=0),
        hints=options.get("mode") != Assignment.Mode.TEST,
        **options,
    )


def _backdate(assignment: Assignment) -> None:
    when = assignment.created_at
    assignment.submissions.update(started_at=when, active_at=when, finished_at=when)
    Entry.objects.filter(submission__assignment=assignment).update(received_at=when)


def _climb(puzzle: Puzzle, pupil: Pupil, words: list[str], random: Random, hand_in: bool) -> None:
    is_test, rules = puzzle.assignment.is_test, rules_of(puzzle.assignment)
    tries = []
    for word in words:
        if random.random() < (0.1 if is_test else 0.25):
            boxes = rules.boxes(word)
            at = random.choice([at for at, box in enumerate(boxes) if box in SLIPS])
            slip = spell([*boxes[:at], SLIPS[boxes[at]], *boxes[at + 1 :]])
            if not (rules.is_blocked(slip) or rules.is_sensitive(slip)):
                tries.append(slip)
        tries.append(word)
    submission = open_submission(puzzle, pupil)
    for word in tries:
        submission = record(submission.pk, [new_event(Entry.Kind.WORD, word=word)])
        if word not in words and submission.ladder[-1] == word and not is_test:
            submission = record(submission.pk, [new_event(Entry.Kind.BACK)])
    if hand_in and submission.finished_at is None:
        record(submission.pk, [new_event(Entry.Kind.HAND_IN)])
