"""Whatever happens in a lesson, accepting a word costs nobody a mark, and all pages agree."""

import csv
import io
import re
import secrets
from datetime import timedelta
from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone
from openpyxl import load_workbook

from classroom.answers.climb import apply_entry, begin_climb, climb_of
from classroom.answers.log import Event, open_submission, record
from classroom.assignments.options import change_options
from classroom.errors import Refusal
from classroom.models import Assignment, Submission
from classroom.reports import marking
from classroom.reports.accepted_words import accept
from classroom.reports.standings import answer_of, standings
from tests.factories import COLD_WARM, make_assignment, make_class, make_pupil

SLIPS = {"cold": "coad", "cord": "cxrd", "card": "cald", "word": "wxrd", "ward": "wald"}
ONWARD = {
    "cold": "cord bold",
    "cord": "card word",
    "card": "ward",
    "word": "ward worm",
    "bold": "bald",
    "bald": "bard",
    "bard": "ward",
    "ward": "warm",
    "worm": "warm",
    "coad": "cord",
    "cxrd": "card",
    "cald": "card",
    "wxrd": "ward",
    "wald": "ward",
}
KINDS = [{}, {"strict_marks": True}, {"kind": "clue"}, {"kind": "clue", "marks_per_word": False}]
ACTIONS = {
    "word": 12,
    "offline": 3,
    "hint": 2,
    "back": 2,
    "hand_in": 2,
    "accept": 4,
    "reopen": 2,
    "undo_reopen": 1,
    "paper": 1,
    "mark": 1,
    "edit": 1,
}


class Lesson:
    """Two pupils, two ladders, and a teacher who may step in at any moment."""

    def __init__(self, teacher, seed, *, accepts=True):
        self.teacher, self.seed, self.accepts = teacher, seed, accepts
        self.school_class = make_class(teacher)
        self.pupils = [make_pupil(self.school_class, name) for name in ("Ada", "Ben")]
        options = {**KINDS[seed // 2 % 4], "mode": ["practice", "test"][seed % 2]}
        self.assignment = make_assignment(self.school_class, [COLD_WARM] * 2, **options)
        self.accepted, self.rewritten = set(), set()

    def hold(self, turns):
        for turn in range(turns):
            self.random = random = Random(f"{self.seed} {turn}")
            self.assignment = Assignment.objects.get(pk=self.assignment.pk)
            pupil, position = random.choice(self.pupils), random.choice([1, 1, 1, 2])
            self.answer = answer_of(standings(self.assignment), pupil.pk, position)
            (action,) = random.choices(list(ACTIONS), list(ACTIONS.values()))
            try:
                getattr(self, action)()
            except Refusal as refusal:
                assert refusal.code in ("in_progress", "too_many_words", "past_the_end")
        return self

    def words_after(self, word, count):
        """A child's words: mostly good ones, and no slip again once it has been accepted."""
        for _number in range(count):
            good = self.random.choice(ONWARD.get(word, "warm").split())
            slips = self.random.random() < 0.3 and SLIPS.get(word) not in self.accepted
            word = SLIPS.get(word, good) if slips else good
            yield word

    def send(self, *moves):
        submission = open_submission(self.answer.puzzle, self.answer.pupil)
        events, follows = [], submission.last_client_id
        for kind, word in moves or self.next_words(submission):
            events.append(Event(secrets.token_hex(8), kind, word, follows=follows))
            follows = events[-1].id
        record(submission.pk, events)

    def next_words(self, submission):
        top = [word for word in submission.ladder if word][-1]
        return [("word", word) for word in self.words_after(top, self.spell)]

    def word(self):
        self.spell = 1
        self.send()

    def offline(self):
        self.spell = self.random.randint(2, 4)
        self.send()

    def hint(self):
        self.send(("hint", ""))

    def back(self):
        self.send(("back", ""))

    def hand_in(self):
        self.send(("hand_in", ""))

    def accept(self):
        word = self.random.choice(list(SLIPS.values()))
        self.accepted.add(word)
        if not self.accepts:
            return
        before = self.assignment.submissions.in_bulk()
        accept(self.assignment, word, for_class=self.random.random() < 0.5)
        for after in self.assignment.submissions.all():
            old = before[after.pk]
            assert after.final_marks >= old.final_marks
            assert (after.closed, after.late, after.on_paper) == (
                old.closed,
                old.late,
                old.on_paper,
            )
            assert old.closed or after.ladder == old.ladder
            if after.ladder != old.ladder or (
                after.faults != old.faults and self.assignment.is_test
            ):
                self.rewritten.add((after.pupil.first_name, after.puzzle.position))

    def reopen(self):
        if self.answer.submission:
            marking.reopen(self.answer.submission)

    def undo_reopen(self):
        if self.answer.submission:
            marking.undo_reopen(self.answer.submission)

    def paper(self):
        marking.type_in(self.answer, " ".join(self.words_after("cold", 3)), replace=True)

    def mark(self):
        marking.give_mark(self.answer, override=self.random.choice([None, 0, 3]))

    def edit(self):
        due_at = timezone.now() + timedelta(hours=self.random.choice([-1, 1]))
        options = {"due_at": due_at, "hints": self.random.random() < 0.8}
        change_options(self.teacher, self.assignment, options)

    def final_marks(self):
        submissions = self.assignment.submissions.select_related("pupil", "puzzle")
        return {(s.pupil.first_name, s.puzzle.position): s.final_marks for s in submissions}


@pytest.mark.parametrize("seed", range(16))
def test_a_random_lesson(browser, teacher, seed):
    lesson = Lesson(teacher, seed).hold(45)
    for submission in Submission.objects.all():
        replayed = begin_climb(submission.assignment, submission.puzzle)
        for entry in submission.entries.all():
            apply_entry(replayed, entry)
        assert replayed == climb_of(submission)
        assert replayed.marks(submission.full_marks) == submission.marks
    assert_all_pages_agree(browser, lesson)

    # Words and hints go on from a ladder as an accept left it, so those cannot be compared.
    marks, without_accepts = lesson.final_marks(), Lesson(teacher, seed, accepts=False).hold(45)
    for whose, mark in without_accepts.final_marks().items():
        assert marks[whose] >= mark or whose in lesson.rewritten


def assert_all_pages_agree(browser, lesson):
    def get(route, row):
        return browser.get(reverse(route, args=[row.pk]))

    text = get("class-gradebook-csv", lesson.school_class).content.decode("utf-8-sig")
    table = list(csv.reader(io.StringIO(text)))
    sheet = load_workbook(io.BytesIO(get("class-gradebook-xlsx", lesson.school_class).content))
    assert [["" if c is None else str(c) for c in row] for row in sheet.active.values] == table
    answers = get("assignment-answers", lesson.assignment).text.split("<tbody")[1:]
    lines = get("api-gradebook", lesson.school_class).json()["results"]
    in_class = get("api-class-report", lesson.school_class).json()["pupils"]
    pages = zip(lesson.pupils, answers, lines, in_class, table[1:], strict=True)
    for pupil, on_page, line, report_line, cells in pages:
        on_page, row = on_page.split("</tbody>")[0], dict(zip(table[0], cells, strict=True))
        total = re.search(r"Marks: (\d+) of (\d+)", on_page)
        shown = tuple(map(int, total.groups())) if total else (0, 0)
        report = get("api-pupil-report", pupil).json()["score"]
        for figures in (line, report, report_line["score"]):
            assert (figures["marks"], figures["full_marks"]) == shown
            assert figures["percent"] == (int(row["Per cent"]) if total else None)
        assert (int(row["Total"]), int(row["Out of"])) == shown
        status, (grade,) = row.get("Warm up: status", ""), line["grades"]
        assert ("Late" in on_page) == ("Late" in status) == grade["late"] == bool(report["late"])
        assert ("Not finished" in status) == bool(report["unfinished"])
        assert grade["finished"] == bool(total and not report["unfinished"])
