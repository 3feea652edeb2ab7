import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from classroom.answers.allowed_words import allow_word
from classroom.assignments import solve_job
from classroom.assignments.ladder_requests import LadderRequest
from classroom.assignments.own_ladders import deal
from classroom.jobs.runner import drain
from classroom.models import Assignment, Group
from tests.assignments.conftest import FORM, between, url
from tests.factories import COLD_WARM, client_for, climb, make_assignment, make_class, make_pupil


def test_an_empty_class_leads_to_pupils_and_then_to_an_assignment(browser, school_class):
    assert "First, add your pupils" in browser.get(url("class", school_class)).text
    make_pupil(school_class)
    assert "Give them their first ladders" in browser.get(url("class", school_class)).text


def test_done_counts_the_audience_s_pupils_who_finished_every_ladder(
    browser, school_class, pupil, classmate
):
    outsider = make_pupil(school_class, "Cleo")
    assignment = make_assignment(school_class, [COLD_WARM, ["cat", "cot"]], whole_class=False)
    group = Group.objects.create(school_class=school_class, name="Owls")
    group.pupils.add(pupil, classmate)
    assignment.groups.add(group)
    assignment.pupils.add(pupil)
    first, second = assignment.puzzles.all()
    for each in (pupil, classmate, outsider):
        climb(first, each, *COLD_WARM[1:])
    for each in (pupil, outsider):
        climb(second, each, "cot")
    assert "1 of 2" in browser.get(url("class", school_class)).text


@pytest.mark.parametrize(
    "route",
    ["class", "assignment-new", "api-class-assignments", "assignment", "assignment-options"],
)
def test_queries_do_not_grow_with_the_class(browser, school_class, route):
    assignment = make_assignment(school_class, own_ladders=True)
    address = url(
        route, assignment if route in ("assignment", "assignment-options") else school_class
    )

    def queries_after_growing_by(count):
        for number in range(count):
            pupil = make_pupil(school_class, f"Pupil {number}")
            pupil.groups.add(Group.objects.create(school_class=school_class, name="Owls"))
            make_assignment(school_class)
            deal(assignment)
            climb(pupil.own_puzzles.get(), pupil, "word")
        with CaptureQueriesContext(connection) as queries:
            assert browser.get(address).status_code == 200
        return len(queries)

    assert queries_after_growing_by(1) == queries_after_growing_by(5)


def test_the_form_stores_every_option(browser, school_class, pupil):
    group = Group.objects.create(school_class=school_class, name="Owls")
    data = {
        **FORM,
        "title": "<b>Friday</b>",
        "audience": "some",
        "groups": [group.pk],
        "pupils": [pupil.pk],
        f"help_{group.pk}": "fill",
        "due_at": "2030-05-01T15:30",
        "avoid": "Corm; wold",
        "moves": ["drop", "add"],
        "strict_marks": "on",
    }
    page = browser.post(url("assignment-new", school_class), data, follow=True).text
    made = Assignment.objects.get()
    assert (made.avoid, made.moves, made.strict_marks) == (["corm", "wold"], ["add", "drop"], True)
    assert (made.group_help, made.groups.get()) == ({str(group.pk): "fill"}, group)
    assert "&lt;b&gt;Friday" in page
    options = browser.get(url("assignment-options", made)).text
    assert 'name="due_at" value="2030-05-01"' in options
    assert 'name="due_at_time" value="15:30"' in options


@pytest.mark.parametrize(
    ("typed", "opens", "due"),
    [
        ({}, "01 00:00", "01 23:59"),
        ({"opens_at_time": "08:30", "due_at_time": "15:00"}, "01 08:30", "01 15:00"),
        ({"due_at": "2030-05-02 09:15"}, "01 00:00", "02 09:15"),
    ],
)
def test_a_day_without_a_time_is_the_whole_day(browser, teacher, typed, opens, due):
    berlin = make_class(teacher, time_zone="Europe/Berlin")
    days = {"opens_at": "2030-05-01", "due_at": "2030-05-01"}
    browser.post(url("assignment-new", berlin), FORM | days | typed)
    made = Assignment.objects.get()
    times = [f"{at.astimezone(berlin.zone):%d %H:%M}" for at in (made.opens_at, made.due_at)]
    assert times == [opens, due]


def test_a_time_without_a_day_is_refused_and_kept(browser, school_class):
    page = browser.post(url("assignment-new", school_class), FORM | {"due_at_time": "15:30"}).text
    assert "Give a date, with or without a time of day." in page
    assert 'name="due_at_time" value="15:30"' in page


def test_a_refused_form_keeps_what_was_typed(browser, school_class):
    data = {**FORM, "source": "words", "start": "cold", "end": "wxyz", "note": "Good luck"}
    page = browser.post(url("assignment-new", school_class), data).text
    assert "“wxyz” is not in the word list." in page
    assert 'value="Good luck"' in page


def test_a_french_class_starts_with_accents_kept(browser, teacher):
    form = browser.get(url("assignment-new", make_class(teacher, lexicon="fr"))).context["form"]
    assert (form["lexicon"].value(), form["keep_accents"].value()) == ("fr", True)


def test_the_page_polls_until_the_search_is_over(browser, school_class):
    page = browser.post(url("assignment-new", school_class), FORM, follow=True).text
    progress = url("assignment-progress", Assignment.objects.get())
    assert progress in page
    assert progress in browser.get(progress).text
    drain()
    response = browser.get(progress)
    assert response["HX-Retarget"] == "#found"
    assert "Par 4" in response.text
    assert progress not in response.text


def test_a_crashed_search_is_shown_and_can_be_tried_again(browser, draft, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(solve_job, "find", lambda *args, **kwargs: 1 / 0)
        assignment = draft(between("cold", "warm"))
    job = assignment.jobs.get()
    assert job.status == "failed"
    assert job.error in browser.get(url("assignment", assignment)).text
    browser.post(url("assignment-search", assignment, job.pk))
    drain()
    assert assignment.puzzles.get().par == 4


def test_an_unfamiliar_rung_has_a_button_that_works(browser, draft):
    assignment = draft(between("wheat", "bread"), prefer_everyday=False)
    response = browser.get(url("assignment", assignment))
    word = response.context["cards"][0].notes.unfamiliar[0]
    assert f'name="without" value="{word}"' in response.text
    browser.post(url("puzzle-change", assignment.puzzles.get()), {"without": word})
    drain()
    assert f"Left out of this key: {word}" in browser.get(url("assignment", assignment)).text


def test_a_risky_rung_is_warned_of(browser, school_class):
    assignment = make_assignment(school_class, [["luck", "duck", "deck"]])
    assert "“duck” invites a rude word" in browser.get(url("assignment", assignment)).text


def test_an_edit_that_a_pupil_has_overtaken_is_refused_in_words(browser, assignment, pupil):
    puzzle = assignment.puzzles.get()
    climb(puzzle, pupil, "cord")
    page = browser.post(url("puzzle-change", puzzle), {"swap": ""}, follow=True).text
    assert "Pupils have started on ladder 1" in page
    page = browser.post(url("assignment-options", assignment), {**FORM, "level": "early"}).text
    assert "Pupils have started, so the words" in page
    assert puzzle.submissions.get().ladder == ["cold", "cord"]


def test_a_frozen_form_still_saves_the_rest(browser, assignment, pupil):
    climb(assignment.puzzles.get(), pupil, "cord")
    address = url("assignment-options", assignment)
    assert browser.get(address).context["form"]["level"].field.disabled
    data = {"frozen": "", "audience": "class", "help_level": "box", "key_release": "hidden"}
    browser.post(address, data)
    assignment.refresh_from_db()
    assert (assignment.help_level, assignment.prefer_everyday) == ("box", True)


def test_the_key_is_shown_and_hidden_in_a_click(browser, assignment):
    for data, release in ({}, "now"), ({"hide": ""}, "hidden"):
        browser.post(url("assignment-release-key", assignment), data)
        assert Assignment.objects.get().key_release == release


def test_the_bin_hides_an_assignment_and_gives_it_back_with_its_answers(browser, assignment, pupil):
    climb(assignment.puzzles.get(), pupil, "cord")
    assert "Bin (1)" in browser.post(url("assignment-delete", assignment), follow=True).text
    assert not Assignment.objects.visible_to(pupil).exists()
    browser.post(url("assignment-restore", assignment))
    assert Assignment.objects.visible_to(pupil).get().submissions.count() == 1


def test_a_copy_goes_only_to_a_class_of_hers(browser, assignment, teacher, other_teacher):
    address = url("assignment-copy", assignment)
    for foreign in (make_class(other_teacher).pk, "x", "9" * 30):
        assert browser.post(address, {"school_class": foreign}).status_code == 404
    wrens = make_class(teacher, "Wrens")
    browser.post(address, {"school_class": wrens.pk})
    assert wrens.assignments.get().title == "Warm up"


def test_a_pair_from_the_solver_arrives_in_the_form(browser, school_class, teacher):
    form = browser.get("/assign/?start=haus&end=maul&lexicon=de", follow=True).context["form"]
    names = ("source", "start", "end", "lexicon", "keep_accents")
    assert [form[name].value() for name in names] == ["words", "haus", "maul", "de", True]
    wrens = make_class(teacher, "Wrens")
    link = f"{url('assignment-new', wrens)}?classics=1"
    assert link in browser.get("/assign/?classics=1").text
    assert browser.get(link).context["form"]["source"].value() == "classics"


def test_another_teacher_changes_nothing(assignment, other_teacher):
    stranger = client_for(other_teacher)
    assert stranger.post(url("assignment-delete", assignment)).status_code == 404
    assert stranger.post(url("puzzle-change", assignment.puzzles.get())).status_code == 404


def test_an_accepted_word_can_be_taken_back_and_its_marks_stay(
    browser, assignment, pupil, classmate
):
    puzzle, address = assignment.puzzles.get(), url("assignment-options", assignment)
    for word in ("cald", "culd"):
        allow_word(assignment, word, for_class=False)
    earned = climb(puzzle, pupil, "cald", "card", "ward", "warm")
    assert "Stop accepting" in browser.get(address).text
    browser.post(address, FORM | {"frozen": "", "withdrawn": "cald"})
    earned.refresh_from_db()
    assert (Assignment.objects.get().allowed, earned.marks) == (["culd"], 8)
    assert climb(puzzle, classmate, "cald").ladder == ["cold"]


def test_a_copy_brings_no_rude_word_that_was_accepted(browser, teacher, school_class):
    original = make_assignment(school_class, allowed=["cald", "shit"])
    wrens = make_class(teacher, "Wrens")
    browser.post(url("assignment-copy", original), {"school_class": wrens.pk})
    assert wrens.assignments.get().allowed == ["cald"]


def test_a_spelling_ladder_names_the_words_of_the_list_that_it_holds(browser, draft):
    assignment = draft(LadderRequest("spelling", words=["house", "rain", "because"]))
    cards = browser.get(url("assignment", assignment)).context["cards"]
    assert sorted(card.spelling_words for card in cards) == [["house"], ["rain"]]


@pytest.mark.parametrize("lexicon", ["en", "de"])
@pytest.mark.parametrize(("kind", "is_said"), [("clue", True), ("carroll", False)])
def test_built_in_clues_are_said_to_be_model_written(browser, draft, lexicon, kind, is_said):
    page = browser.get(url("assignment", draft(LadderRequest(), kind=kind, lexicon=lexicon)))
    assert ("clues were written by a language model" in page.text) == is_said


def test_a_locked_key_warns_of_a_blank_only_if_pupils_will_see_one(browser, assignment, pupil):
    def warns():
        return "invites a rude word" in browser.get(url("assignment", assignment)).text

    assert warns()
    climb(assignment.puzzles.get(), pupil)
    assert not warns()
    Assignment.objects.update(help_level="fill")
    assert warns()


def test_hiding_the_key_again_goes_back_to_the_earlier_setting(browser, school_class):
    assignment = make_assignment(school_class, key_release="after_hand_in")
    for data in ({}, {}, {"hide": ""}, {"hide": ""}):
        browser.post(url("assignment-release-key", assignment), data)
    assert Assignment.objects.get().key_release == "after_hand_in"


@pytest.mark.parametrize(("year", "warns"), [(2020, True), (2090, False)])
def test_a_due_time_in_the_past_gets_a_warning(browser, api, school_class, year, warns):
    data = FORM | {"due_at": f"{year}-05-01T15:30"}
    pages = [browser.post(url("assignment-new", school_class), data, follow=True)]
    drain()
    made = Assignment.objects.get()
    for name in ("assignment-options", "assignment-assign"):
        pages.append(browser.post(url(name, made), data, follow=True))
    assert ["The due time has passed" in page.text for page in pages] == [warns] * 3
    assert bool(api("get", f"assignments/{made.pk}/")["warnings"]) == warns
