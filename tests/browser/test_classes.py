from playwright.sync_api import expect

from classroom.models import Pupil
from tests.browser.accessibility import assert_accessible
from tests.classes.test_roster import ROSTERS, SIX
from tests.factories import make_class, make_pupil, make_teacher


def test_a_new_teacher_goes_from_nothing_to_a_class_with_pupils(open_page):
    teacher = make_teacher("Rivera")
    page = open_page(teacher, locale="en-US", timezone_id="America/Chicago")
    page.goto("/classes/")
    assert_accessible(page)
    page.get_by_role("link", name="New class").click()
    page.get_by_label("Class name").fill("Robins")
    page.get_by_label("Paste or type").fill((ROSTERS / "typed.txt").read_text(encoding="utf-8"))
    expect(page.get_by_role("heading", name="6 pupils found")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Create the class").click()
    expect(page.get_by_role("link", name="Print sign-in cards")).to_be_visible()
    expect(page.get_by_text("signs in as Sam Ba.")).to_be_visible()
    assert_accessible(page)
    made = teacher.classes.get()
    assert (made.time_zone, made.paper, made.lexicon) == ("America/Chicago", "letter", "en")
    assert sorted(made.pupils.values_list("first_name", "last_name")) == sorted(SIX)


def test_a_teacher_corrects_the_columns_of_a_file_and_says_who_is_who(open_page):
    teacher = make_teacher("Rivera")
    school_class = make_class(teacher)
    sam = make_pupil(school_class, "Sam", "")
    page = open_page(teacher)
    page.goto(f"/classes/{school_class.pk}/pupils/import/")
    file = {"name": "list.csv", "mimeType": "text/csv", "buffer": "Baker;Sam\nPark;Zoë".encode()}
    page.get_by_label("Or choose a file").set_input_files(file)
    page.get_by_label("First names", exact=True).select_option("1")
    expect(page.get_by_label("Order of names")).to_be_visible()
    page.get_by_label("Last names").select_option("0")
    page.get_by_label("Who is Sam Baker?").select_option(str(sam.pk))
    assert_accessible(page)
    page.get_by_role("button", name="Save the pupils").click()
    expect(page.get_by_text("1 pupil added. 1 pupil updated.")).to_be_visible()
    assert [pupil.full_name for pupil in Pupil.objects.order_by("pk")] == ["Sam Baker", "Zoë Park"]
