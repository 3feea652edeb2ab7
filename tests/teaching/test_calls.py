"""What Teach shows of a ladder, and how it marks what the class calls out."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from classroom.models import Puzzle, Site
from tests.factories import (
    COLD_WARM,
    client_for,
    make_assignment,
    make_class,
    make_pupil,
    make_teacher,
)

SHEET = {"kind": "clue", "lexicon": "en", "keys": ["cat cot dot dog", " ".join(COLD_WARM)]}


@pytest.fixture
def robins(db):
    return make_class(make_teacher("Okafor"), avoid=["bold"])


@pytest.fixture
def her(robins):
    return client_for(robins.teachers.get())


def first_ladder(client, assignment):
    return client.get(f"/api/v1/assignments/{assignment.pk}/teach/").json()["ladders"][0]


def call(client, ladder, word, revealed=()):
    body = {"ladder": ladder["ladder"], "revealed": revealed, "word": word}
    return client.post("/api/v1/teach/calls/", body, "application/json")


def words(rungs):
    return [rung["word"] for rung in rungs]


@pytest.mark.parametrize("word", ["hold", "told"])  # from told, a hint would lead back
def test_another_valid_word_is_taken_and_the_reveal_goes_on_from_it(robins, her, word):
    ladder = first_ladder(her, make_assignment(robins))
    with CaptureQueriesContext(connection) as queries:
        route = words(call(her, ladder, word.title()).json()["rungs"])
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert route[:2] == ["cold", word] and route[-1] == "warm"
    assert words(call(her, ladder, route[-1], route[1:-1]).json()["rungs"]) == route


def test_a_dead_end_is_not_taken(robins, her):
    assignment = make_assignment(robins, keys=[["ache", "ashe", "ashy"]])
    marked = call(her, first_ladder(her, assignment), "acme").json()
    assert marked["rungs"] is None and "dead end" in marked["verdict"]["text"]


@pytest.mark.parametrize("kind", ["carroll", "clue", "phonics", "spelling"])
@pytest.mark.parametrize("word", ["shit", "xfuckx", "cock", "bold"])
def test_a_rude_or_avoided_word_never_comes_back(robins, her, kind, word):
    assignment = make_assignment(robins, kind=kind, graphemes=["o"] * (kind == "phonics"))
    marked = call(her, first_ladder(her, assignment), word)
    assert word not in marked.text
    assert (marked.json()["tiles"], marked.json()["rungs"]) == ([], None)


def test_a_test_is_marked_word_by_word_for_its_teachers_alone(robins, her):
    test = make_assignment(robins, kind="clue", clues="ABCD", mode="test")
    ladder = first_ladder(her, test)
    assert [rung["asked"]["clue"] for rung in ladder["rungs"] if "asked" in rung] == list("ABC")
    assert call(her, ladder, "gold").json()["verdict"]["tone"] == "error"
    for outsider in (make_pupil(robins), make_teacher("Novak"), None):
        assert call(client_for(outsider), ladder, "cord").status_code == 404


def test_words_that_are_not_the_ladders_are_refused(robins, her):
    ladder = first_ladder(her, make_assignment(robins))
    assert call(her, ladder, "card", ["xxxx"]).status_code == 409
    assert call(her, ladder, "worm", COLD_WARM[1:]).status_code == 409
    assert call(her, {"ladder": "nothing"}, "cord").status_code == 409


def test_an_edit_in_another_tab_leaves_the_lesson_be(robins, her):
    ladder = first_ladder(her, make_assignment(robins, assigned_at=None))
    Puzzle.objects.all().delete()
    assert words(call(her, ladder, "cord").json()["rungs"]) == COLD_WARM


def test_a_typed_key_may_pass_its_end_word(robins, her):
    key = ["cat", "cot", "cut", "cot"]
    assignment = make_assignment(robins, keys=[key])
    Puzzle.objects.update(typed=True)
    ladder = first_ladder(her, assignment)
    assert all("asked" in rung for rung in ladder["rungs"][1:])
    assert words(call(her, ladder, "cut", ["cot"]).json()["rungs"]) == key


def test_a_ladders_button_opens_its_set_there(robins, her):
    assignment = make_assignment(robins, keys=[COLD_WARM, COLD_WARM[::-1], COLD_WARM[:3]])
    assignment.puzzles.filter(position=1).update(key=[], status="impossible")
    page = her.get(f"/puzzles/{assignment.puzzles.last().pk}/teach/")
    assert (page.context["first"], len(page.context["taught"]["ladders"])) == (1, 2)


def test_a_worksheet_is_taught_by_guests_where_pages_are_open_and_never_by_pupils(robins, client):
    form = client.get("/worksheet/?kind=clue").context["picker"].data
    sheet = dict(form.lists()) | SHEET | {"teach": 1}
    page = client.post("/worksheet/teach/", sheet)
    ladder = page.context["taught"]["ladders"][page.context["first"]]
    assert words(ladder["rungs"]) == COLD_WARM and ladder["rungs"][1]["asked"]["clue"]
    assert call(client, ladder, "cord").json()["verdict"]["tone"] == "success"

    pupil = client_for(make_pupil(robins))
    assert "/worksheet/teach/" not in pupil.get("/worksheet/").text
    assert pupil.post("/worksheet/teach/", sheet).status_code == 404
    assert call(pupil, ladder, "cord").status_code == 404

    site = Site.load()
    site.guests_allowed = False
    site.save()
    assert client.post("/worksheet/teach/", sheet).url == "/sign-in/"
    assert call(client, ladder, "cord").status_code == 401


def test_the_class_is_spoken_to_in_its_language_and_the_teacher_in_hers(teacher, school_class):
    school_class.language = "de"
    school_class.save()
    client = client_for(teacher)
    page = client.get(f"/classes/{school_class.pk}/today/")
    assert "Wie kommen wir" in page.text
    assert "Reveal" in page.text
    ladder = page.context["taught"]["ladders"][0]
    call = {"ladder": ladder["ladder"], "revealed": [], "word": ladder["rungs"][1]["word"]}
    marked = client.post("/api/v1/teach/calls/", call, "application/json").json()
    assert "passt" in marked["verdict"]["text"]
