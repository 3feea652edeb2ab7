from django.urls import reverse
from playwright.sync_api import expect

from classroom.answers.paper import enter_from_paper
from tests.browser.accessibility import assert_accessible
from tests.factories import COLD_WARM, climb


def test_a_teacher_accepts_a_refused_word_and_sees_what_changed(
    open_page, teacher, assignment, pupil, classmate
):
    puzzle = assignment.puzzles.get()
    enter_from_paper(puzzle, pupil, "cald card ward")
    climb(puzzle, classmate, "cald")
    page = open_page(teacher)
    page.goto(reverse("assignment-answers", args=[assignment.pk]))
    expect(page.get_by_role("link", name="3 / 8")).to_be_visible()
    expect(page.locator("#refused")).to_contain_text("2 pupils")

    page.get_by_role("button", name="Accept this word").click()

    expect(page.locator("#accepted")).to_contain_text("Marks went from 3 to 8.")
    expect(page.get_by_role("link", name="8 / 8")).to_be_visible()
    expect(page.get_by_role("button", name="Accept this word")).to_have_count(0)
    assert classmate.submissions.get().ladder == ["cold"]  # he is still climbing


def test_the_live_board_and_the_projector_follow_the_lesson(open_page, teacher, assignment, pupil):
    board, wall = open_page(teacher), open_page(teacher)
    board.goto(reverse("assignment-live", args=[assignment.pk]))
    wall.goto(reverse("assignment-projector", args=[assignment.pk]))
    card = board.get_by_role("link", name="Ada Okafor")
    card.focus()
    expect(card).to_contain_text("Not started")

    climb(assignment.puzzles.get(), pupil, *COLD_WARM[1:])

    expect(card).to_contain_text("Done")
    expect(card).to_be_focused()
    expect(wall.locator(".route-stop")).to_have_text(COLD_WARM)
    board.context.set_offline(True)
    expect(board.get_by_text("No connection")).to_be_visible()
    board.context.set_offline(False)
    expect(board.get_by_text("No connection")).to_be_hidden()


def test_the_pages_pass_axe(open_page, teacher, school_class, assignment, pupil, classmate):
    climb(assignment.puzzles.get(), classmate, "xx", "yy", "zz")
    submission = climb(assignment.puzzles.get(), pupil, "cald", *COLD_WARM[1:])
    tabs = ("live", "projector", "answers", "paper")
    page = open_page(teacher)
    for url in [
        *(reverse(f"assignment-{tab}", args=[assignment.pk]) for tab in tabs),
        *(reverse(f"class-{tab}", args=[school_class.pk]) for tab in ("report", "gradebook")),
        reverse("pupil-report", args=[pupil.pk]),
        submission.get_absolute_url(),
    ]:
        assert page.goto(url).ok
        assert_accessible(page)


def test_the_live_board_of_a_class_that_is_gone_shows_no_names(
    open_page, teacher, school_class, assignment, pupil
):
    board = open_page(teacher)
    board.goto(reverse("assignment-live", args=[assignment.pk]))
    expect(board.get_by_text("Ada Okafor")).to_be_visible()
    school_class.teachers.clear()
    expect(board.get_by_role("heading", name="There is nothing here")).to_be_visible()
