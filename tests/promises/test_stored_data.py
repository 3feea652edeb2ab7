"""A release's database and backup open whole, on SQLite and PostgreSQL.

Only pages, the API and commands are used, so that no redesign has cause to change these tests.
"""

import io
import json
from itertools import product

import pytest
from pypdf import PdfReader

from tests.promises.visitor import Visitor

WAYS = list(product(["database", "backup"], ["sqlite", "postgresql"]))


@pytest.fixture(scope="module", params=WAYS, ids="-on-".join)
def site(request, upgraded):
    with upgraded(*request.param) as site:
        yield site


@pytest.fixture
def teacher(site, school):
    return Visitor(site, token=school["teacher"]["token"])


@pytest.fixture
def signed_in(site, school):
    """A pupil whose browser has stayed signed in since the release."""
    return lambda name: Visitor(site, cookies=school["pupils"][name]["cookies"])


@pytest.fixture
def answer_of(teacher, school):
    def answer_of(name, title):
        answers = teacher.api(f"assignments/{school['assignments'][title]}/submissions/")
        [answer] = [each for each in answers if each["pupil"] == school["pupils"][name]["id"]]
        return answer

    return answer_of


def cut_to(present, released):
    """Without the fields that were added since. A list's rows are matched by id."""
    if isinstance(released, dict):
        return {name: present[name] for name in released if name in present}
    rows = {row["id"]: row for row in present}
    known = [cut_to(rows.pop(row["id"], {}), row) for row in released]
    return known + list(rows.values())


def test_every_stored_value_is_as_the_release_gave_it(teacher, school):
    for path, released in school["api"].items():
        assert cut_to(teacher.api(path), released) == released, path


def test_the_gradebook_keeps_its_names_and_marks(teacher, school):
    def grades(gradebook):
        return {
            (line["first_name"], line["last_name"], line["school_id"], grade["assignment"]): (
                grade["marks"],
                grade["full_marks"],
                grade["late"],
            )
            for line in gradebook
            for grade in line["grades"]
            if grade["finished"]
        }

    path = f"classes/{school['class']['id']}/gradebook/"
    released, present = grades(school["gradebook"]), grades(teacher.api(path))
    assert {key: present.get(key) for key in released} == released
    practice = school["assignments"]["Practice"]
    assert present["Ben", "Larsen", "002", practice] == (6, 8, False)  # two hints
    assert present["Dev", "Patel", "004", practice] == (5, 8, False)  # her own mark for his paper
    assert present["Émile", "O'Neill", "005", practice] == (8, 8, False)  # he has moved since
    assert "Chloé" in teacher.visit(f"/api/v1/{path}csv/").text


def test_the_teacher_is_still_signed_in_and_finds_her_pages(site, school):
    teacher = Visitor(site, cookies=school["teacher"]["cookies"])
    robins, ada = school["class"]["id"], school["pupils"]["Ada"]["id"]
    pages = {f"/classes/{robins}/{tab}": "Okafor" for tab in ("pupils/", "gradebook/")}
    pages |= {f"/pupils/{ada}/report/": "Spelling", "/word-lists/": "Aliens", "/clues/": "hamster"}
    for title, pk in school["assignments"].items():
        pages[f"/assignments/{pk}/"] = title
    for path, answers in school["api"].items():
        if path.endswith("/submissions/"):
            pages |= {f"/submissions/{each['id']}/": each["ladder"][-1] for each in answers}
    for path, text in pages.items():
        page = teacher.visit(path)
        assert page.path == path
        assert text in page.text, path


def test_passwords_still_sign_in(site, school):
    account = {name: school["teacher"][name] for name in ("email", "password")}
    assert Visitor(site).visit("/sign-in/", **account).path == "/classes/"
    dev = school["api"][f"classes/{school['class']['id']}/pupils/"][3]
    door = f"/join/{school['class']['code']}/{dev['id']}/"
    assert Visitor(site).visit(door, answer=dev["word_password"]).path == "/my/"


def test_a_printed_card_and_a_worksheets_link_still_work(site, school):
    tablet = Visitor(site)
    assert tablet.visit(school["go_link"]).path == f"/join/{school['class']['code']}/"
    page = tablet.visit(school["pupils"]["Ada"]["card"])
    assert page.path == "/my/"
    assert "Ada" in page.text
    ladder = f"/my/assignments/{school['assignments']['Practice']}/1/"
    assert tablet.visit(school["go_link"]).path == ladder


def test_a_half_climbed_ladder_can_be_finished(signed_in, answer_of, school):
    before = answer_of("Ada", "Half way")
    assert (before["ladder"], before["finished_at"]) == (["cold", "cord", "word"], None)
    board = signed_in("Ada").climb(school["unfinished"]["Half way"]["puzzle"], "ward", "warm")
    assert board["result"]["solved"]
    answer = answer_of("Ada", "Half way")
    assert answer["ladder"] == ["cold", "cord", "word", "ward", "warm"]
    assert (answer["hints"], answer["marks"], answer["full_marks"]) == (1, 7, 8)


def test_a_half_climbed_chain_is_marked_as_when_it_was_begun(signed_in, answer_of, school):
    full_marks = school["unfinished"]["Half a chain"]["full_marks"]
    signed_in("Chloé").climb(school["unfinished"]["Half a chain"]["puzzle"], "dot", "dog")
    answer = answer_of("Chloé", "Half a chain")
    assert answer["ladder"] == ["cat", "cot", "dot", "dog"]
    assert (answer["marks"], answer["full_marks"]) == (full_marks, full_marks)


def test_a_queued_word_is_delivered_once(site, answer_of, school):
    storage = school["local_storage"]["tablet"]
    [item] = [json.loads(text) for key, text in storage.items() if ".outbox." in key]
    assert answer_of("Ben", "Half way")["ladder"] == ["cold", "cord"]
    for _ in range(2):
        receipt = Visitor(site).api(
            "outbox/", {"ticket": item["ticket"], "events": [item["event"]]}
        )
        assert receipt["stored"] == [item["event"]["id"]]
    assert answer_of("Ben", "Half way")["ladder"] == ["cold", "cord", "word"]


def test_a_pending_search_runs(teacher, school):
    assert teacher.wait_for(f"jobs/{school['pending']['job']}/")["status"] == "done"
    [puzzle] = teacher.api(f"assignments/{school['assignments']['Waiting']}/puzzles/")
    assert (puzzle["start"], puzzle["end"], puzzle["par"]) == ("cold", "warm", 4)


def test_a_pending_pdf_is_made(pango, teacher, school):
    path = f"documents/{school['pending']['document']}/"
    assert teacher.wait_for(path)["status"] == "done"
    text = (
        PdfReader(io.BytesIO(teacher.visit(f"/api/v1/{path}pdf/").content)).pages[0].extract_text()
    )
    assert "Left to print" in text
    assert "hamster" in text


def test_a_pupils_games_still_count(signed_in):
    tally = signed_in("Ada").api("play/stats/", {"today": "2027-01-01"})["tally"]
    assert (tally["played"], tally["solved"], tally["at_par"]) == (1, 1, 1)
