import csv
import io
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from openpyxl import load_workbook

from classroom.answers.paper import enter_from_paper
from classroom.classes.membership import move_pupils
from classroom.models import Group, Puzzle, Submission
from classroom.reports.gradebook import gradebook, gradebook_rows
from classroom.reports.progress import pupil_report
from tests.factories import COLD_WARM, climb, make_assignment, make_class, make_pupil

TO_WARM = COLD_WARM[1:]


def test_not_started_differs_from_not_set_and_from_nought(school_class, pupil, classmate):
    everyone = make_assignment(school_class)
    some = make_assignment(school_class, whole_class=False)
    group = Group.objects.create(school_class=school_class, name="Owls")
    group.pupils.add(pupil)
    some.groups.add(group)
    climb(everyone.puzzles.get(), pupil, "<hand_in>")
    ada, ben = gradebook(school_class).lines
    assert [grade.marks for grade in ada.cells] == [0, None]
    assert (ada.full_marks, ada.percent, ada.not_started) == (8, 0, 1)
    assert (ben.cells[1], ben.percent) == (None, None)


def test_drafts_the_bin_and_the_future_have_no_column(school_class, assignment, pupil):
    make_assignment(school_class, assigned_at=None)
    make_assignment(school_class, deleted_at=timezone.now())
    make_assignment(school_class, opens_at=timezone.now() + timedelta(days=1))
    assert gradebook(school_class).assignments == [assignment]


def test_ladders_not_yet_opened_count_towards_full_marks(school_class, pupil):
    assignment = make_assignment(school_class, [COLD_WARM, ["pig", "wig", "wag"]])
    climb(assignment.puzzles.first(), pupil, *TO_WARM)
    (grade,) = gradebook(school_class).lines[0].cells
    assert (grade.marks, grade.full_marks, grade.finished) == (8, 14, False)


def test_unfinished_and_late_work_reads_the_same_everywhere(browser, teacher, school_class, pupil):
    due_at = timezone.now() - timedelta(hours=1)
    assignment = make_assignment(school_class, [COLD_WARM] * 8, due_at=due_at)
    for puzzle in assignment.puzzles.all()[:5]:
        climb(puzzle, pupil, *TO_WARM)
    header, row = gradebook_rows(gradebook(school_class))
    assert dict(zip(header[3:8], row[3:8], strict=True)) == {
        "Warm up (out of 64)": 40,
        "Warm up: status": "Not finished, Late",
        "Total": 40,
        "Out of": 64,
        "Per cent": 63,  # 62.5
    }
    assert pupil_report(teacher, pupil).score.percent == 63
    for route, row in [("pupil-report", pupil), ("class-gradebook", school_class)]:
        page = browser.get(reverse(route, args=[row.pk])).text
        assert ("63%" in page, "Not finished" in page, "Late" in page) == (True, True, True)


def test_lateness_agrees_with_each_submission(school_class, pupil, classmate):
    assignment = make_assignment(school_class, due_at=timezone.now() - timedelta(hours=1))
    puzzle, in_time = assignment.puzzles.get(), make_pupil(school_class, "Cleo")
    climb(puzzle, pupil, "cord")
    enter_from_paper(puzzle, classmate, "cord")
    climb(puzzle, in_time, *TO_WARM)
    in_time.submissions.update(finished_at=timezone.now() - timedelta(hours=2))
    late = [line.cells[0].late for line in gradebook(school_class).lines]
    assert late == [submission.late for submission in Submission.objects.all()] == [1, 0, 0]


def test_own_ladders_of_unequal_worth_get_a_column_for_it(school_class, pupil, classmate):
    assignment = make_assignment(school_class, own_ladders=True)
    own = {"start": "pig", "end": "wig", "key": ["pig", "wig"], "status": "ready"}
    Puzzle.objects.create(assignment=assignment, pupil=pupil, position=1, **own)
    rows = gradebook_rows(gradebook(school_class))
    assert [row[4] for row in rows] == ["Warm up: out of", 6, 8]


def test_exports_keep_accents_ids_and_formula_like_names_as_text(browser, school_class, puzzle):
    climb(puzzle, make_pupil(school_class, "=Zoé", "Müller", school_id="007"), *TO_WARM)
    content = browser.get(reverse("class-gradebook-csv", args=[school_class.pk])).content
    header, row = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    assert header[:4] == ["School id", "Last name", "First name", "Warm up (out of 8)"]
    assert row == ["007", "Müller", "'=Zoé", "8", "8", "8", "100", "0"]
    content = browser.get(reverse("class-gradebook-xlsx", args=[school_class.pk])).content
    cells = load_workbook(io.BytesIO(content)).active[2][:4]
    assert [(cell.value, cell.data_type) for cell in cells] == [
        *(("007", "s"), ("Müller", "s"), ("=Zoé", "s"), (8, "n"))
    ]


def test_a_pupil_who_moves_on_keeps_her_marks_in_the_old_gradebook(
    browser, teacher, school_class, puzzle, pupil, classmate
):
    make_assignment(school_class)
    climb(puzzle, pupil, *TO_WARM)
    move_pupils([pupil, classmate], make_class(teacher, "Next year"))
    (line,) = gradebook(school_class).lines
    assert (line.pupil, line.percent, line.not_started) == (pupil, 100, 0)
    assert (
        "Has left the class" in browser.get(reverse("class-gradebook", args=[school_class.pk])).text
    )
