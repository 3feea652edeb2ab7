"""A stored PDF says when it no longer matches its class, and what it leaves out."""

import pytest

from classroom.classes.passwords import reset_sign_in
from classroom.jobs.runner import drain
from classroom.models import Document, Group, Puzzle
from tests.factories import COLD_WARM, client_for, make_assignment, make_pupil

pytestmark = pytest.mark.usefixtures("pango", "pupil", "classmate")

OTHER_KEY = ["cold", "cord", "word", "worm", "warm"]


class Printed:
    """A PDF that the teacher has made through the API."""

    def __init__(self, teacher, path, **options):
        self.browser, self.listed_at = client_for(teacher), f"/{path}/"
        ordered = self.browser.post(f"/api/v1/{path}/", options, content_type="application/json")
        self.pk = ordered.json()["id"]
        drain()

    def ask(self, field="out_of_date"):
        return self.browser.get(f"/api/v1/documents/{self.pk}/").json()[field]

    def page(self):
        return self.browser.get(f"/documents/{self.pk}/").text

    def listing(self):
        return self.browser.get(self.listed_at).text


def pack(teacher, assignment, **options):
    return Printed(teacher, f"assignments/{assignment.pk}/print", **options)


def test_a_pack_names_the_pupil_whose_ladder_changed(teacher, school_class, classmate):
    assignment = make_assignment(school_class, own_ladders=True)
    printed = pack(teacher, assignment)
    assert printed.ask() is None
    assert "ut of date" not in printed.page() + printed.listing()

    Puzzle.objects.filter(pupil=classmate).delete()
    assert printed.ask() == {"pupils": [classmate.pk], "text": "Print it again for: Ben Larsen."}
    for html in (printed.page(), printed.listing()):
        assert "ut of date" in html
        assert "Print it again for: Ben Larsen." in html

    again = printed.browser.post(f"/documents/{printed.pk}/", {"again": ""})
    drain()
    assert again.url != f"/documents/{printed.pk}/"
    assert "out of date" not in printed.browser.get(again.url).text


def test_edits_that_touch_nothing_on_it_do_not_mark_it(teacher, assignment, pupil):
    printed = pack(teacher, assignment)
    assignment.avoid, assignment.title, assignment.hints = ["zebra"], "Renamed", False
    assignment.save()
    reset_sign_in(pupil)
    Puzzle.objects.create(assignment=assignment, position=2, start="cat", end="dog")
    printed.browser.post("/language/", {"language": "de"})
    assert printed.ask() is None


def test_a_new_key_marks_only_a_pdf_that_shows_it(teacher, assignment):
    bare, keyed = pack(teacher, assignment, key=False), pack(teacher, assignment)
    single = pack(teacher, assignment, pack=False)
    assignment.puzzles.update(key=OTHER_KEY)
    assert bare.ask() is None
    assert keyed.ask()["text"] == "Print it again for every pupil."
    assert single.ask() == {"pupils": [], "text": "What it shows has changed since it was made."}
    assignment.puzzles.update(key=COLD_WARM)
    assert keyed.ask() is None
    assignment.puzzles.all().delete()
    assert bare.ask()


def test_a_pack_follows_help_arrivals_and_departures(teacher, assignment, pupil, classmate):
    printed = pack(teacher, assignment)
    group = Group.objects.create(school_class=pupil.school_class, name="Owls")
    group.pupils.add(pupil)
    assignment.group_help = {str(group.pk): "fill"}
    assignment.save()
    assert printed.ask()["pupils"] == [pupil.pk]
    group.pupils.clear()
    classmate.delete()
    make_pupil(pupil.school_class, "Cy", "Young")
    assert printed.ask()["text"] == (
        "Print it again for: Cy Young. It includes 1 pupil who is no longer on the list."
    )


def test_cards_follow_a_new_password_and_a_new_class_code(teacher, school_class, pupil, classmate):
    path = f"classes/{school_class.pk}/cards"
    everyones, bens = Printed(teacher, path), Printed(teacher, path, pupil=classmate.pk)
    reset_sign_in(pupil)
    assert everyones.ask()["pupils"] == [pupil.pk]
    assert "Print it again for: Ada Okafor." in everyones.listing()
    assert bens.ask() is None
    school_class.code = "ACEFHK"
    school_class.save()
    assert bens.ask()["pupils"] == [classmate.pk]


def test_a_pdf_without_digests_is_judged_as_a_whole(teacher, assignment):
    printed = pack(teacher, assignment)
    Document.objects.update(digests=None)
    assert printed.ask() is None
    assignment.puzzles.update(key=OTHER_KEY)
    assert printed.ask()["pupils"] == []


@pytest.mark.parametrize("status", sorted(set(Puzzle.Status.values) - {"ready", "solving"}))
def test_a_ladder_that_is_not_ready_is_left_out_with_a_note(teacher, school_class, status):
    assignment = make_assignment(school_class, keys=[COLD_WARM, ["cat", "cot", "dot"]])
    assignment.puzzles.filter(position=2).update(status=status)
    printed = pack(teacher, assignment)
    (note,) = printed.ask("notes")
    assert note.startswith("The ladder from “cat” to “dot” is left out")
    preview = printed.browser.get(f"{printed.listed_at}preview/").text
    assert all(note in html for html in (printed.page(), printed.listing(), preview))
    assert "CAT" not in preview
    assignment.puzzles.update(status="ready")
    assert printed.ask()["text"] == "Print it again for every pupil."
