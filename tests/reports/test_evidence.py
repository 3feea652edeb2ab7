from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.answers.paper import enter_from_paper
from classroom.classes.membership import move_pupils
from classroom.jobs.runner import drain
from classroom.models import Assignment, Group, Submission
from classroom.reports.accuracy import Tally
from classroom.reports.grapheme_grid import grapheme_grid
from classroom.reports.pupil_evidence import evidence_of
from ladders import Rules, load_lexicon
from ladders.credit import SetWord
from ladders.phonics.english import GRAPHEMES
from tests.factories import climb, make_assignment, make_class, make_teacher

CHAIN = ["chip", "ship", "shop", "chop"]


def chain(school_class, key=CHAIN, **options):
    options = {"kind": "phonics", "graphemes": list(GRAPHEMES), **options}
    return make_assignment(school_class, [key], **options).puzzles.get()


def signs(verdicts):
    return " ".join(("+" if right else "-") + name for name, right in verdicts)


def tallies(teacher, pupil):
    rows = evidence_of(teacher, pupil).timeline.graphemes
    return {row.name: (row.overall.right, row.overall.tries) for row in rows}


def missed(teacher, pupil):
    words = evidence_of(teacher, pupil).words
    return {w.last.shown: (w.last.outcome, w.written, bool(w.right_at)) for w in words}


def struggle(school_class, *pupils, times=3):
    for _time in range(times):
        puzzle = chain(school_class, CHAIN[:2])
        for pupil in pupils:
            climb(puzzle, pupil, "sip", "ship")


@pytest.mark.parametrize(
    ("language", "above", "word", "miss", "graphemes", "patterns"),
    [
        ("en", "chip", "ship", "", "+sh", ""),
        ("en", "chip", "ship", "shep", "+sh -i", ""),
        ("en", "", "ship", "sip", "-sh +i +p", ""),
        ("en", "", "cat", "chat", "-c +a +t", ""),
        ("en", "", "ship", "dog", "", ""),
        ("en", "stop", "top", "", "", ""),
        ("en", "hop", "hope", "", "+o-e", ""),
        ("en", "hop", "hope", "hoap", "-o-e", ""),
        ("en", "heat", "head", "hed", "-ea=e +d", ""),
        ("en", "", "knee", "nee", "-kn +ee", "-silent-letters"),
        ("en", "", "nation", "nashun", "+n +a=ai -tion", "-tion"),
        ("en", "nation", "station", "", "+s +t", ""),
        ("en", "", "fly", "", "+f +l +y=igh", ""),
        ("en", "butter", "better", "beter", "+e -tt", "-double-letters"),
        ("de", "", "biene", "bine", "+b -ie +n +e", "-ie"),
        ("fr", "", "bateau", "bato", "+b +a +t -eau", "-eau"),
    ],
)
def test_what_a_try_is_credited_with(language, above, word, miss, graphemes, patterns):
    credit = SetWord(Rules(load_lexicon(language), fold_diacritics=False), word, above).credit(miss)
    assert (signs(credit.graphemes), signs(credit.patterns)) == (graphemes, patterns)


def test_an_accent_that_was_not_asked_for_earns_nothing():
    credit = SetWord(Rules(load_lexicon("fr"), fold_diacritics=True), "été").credit()
    assert signs(credit.graphemes) == "+t"


@pytest.mark.parametrize(
    ("right", "tries", "level", "percent"),
    [(0, 2, "too_few", None), (0, 3, "struggling", None), (4, 4, "too_few", None),
     (3, 5, "nearly", None), (4, 5, "secure", None), (5, 10, "struggling", 50)],
)  # fmt: skip
def test_few_tries_make_no_level_and_no_percentage(right, tries, level, percent):
    assert (Tally(right, tries).level, Tally(right, tries).percent) == (level, percent)


def test_only_first_tries_count_and_a_later_ladder_mends_a_word(teacher, school_class, pupil):
    climb(chain(school_class), pupil, "sip", "shap", "ship", "<hint>", "shop", "<hint>")
    assert tallies(teacher, pupil) == {"sh": (0, 1), "ch": (0, 1)}
    climb(chain(school_class), pupil, "ship", "<hand_in>")
    assert missed(teacher, pupil) == {
        "ship": ("wrong", ["sip"], True),
        "shop": ("empty", [], False),
        "chop": ("empty", ["shop"], False),
    }
    assert tallies(teacher, pupil) == {"sh": (1, 2), "ch": (0, 1)}


def test_a_test_counts_once_handed_in(teacher, school_class, pupil):
    puzzle = chain(school_class, mode="test")
    climb(puzzle, pupil, "sip", "shop", "chop")
    assert (tallies(teacher, pupil), missed(teacher, pupil)) == ({}, {})
    climb(puzzle, pupil, "<hand_in>")
    assert tallies(teacher, pupil) == {"o": (1, 1), "sh": (0, 1), "ch": (1, 1)}


def test_the_last_typing_of_a_sheet_replaces_all_before(teacher, school_class, pupil):
    puzzle = chain(school_class)
    climb(puzzle, pupil, "sip")
    enter_from_paper(puzzle, pupil, "tip shap chop")
    enter_from_paper(puzzle, pupil, "shep shop ?")
    assert tallies(teacher, pupil) == {"i": (0, 1), "o": (1, 1), "sh": (1, 1)}
    assert missed(teacher, pupil)["ship"] == ("wrong", ["shep"], False)


def test_a_reading_step_is_no_spelling(teacher, school_class, pupil):
    climb(chain(school_class, reading_steps=True), pupil, "ship", "shed", "shop")
    assert tallies(teacher, pupil) == {"sh": (1, 1)}
    assert evidence_of(teacher, pupil).words[0].last.was_read


def test_another_answer_to_a_clue_is_no_misspelling(teacher, school_class, pupil):
    puzzle = make_assignment(school_class, [CHAIN], "ABC", kind="clue").puzzles.get()
    climb(puzzle, pupil, "whip", "ship", "shup", "shop")
    assert tallies(teacher, pupil) == {"o": (0, 1)}
    assert set(missed(teacher, pupil)) == {"ship", "shop"}  # the end word was given


def test_what_the_teacher_let_pass_is_no_miss(teacher, school_class, pupil):
    climb(chain(school_class, ["", "colour"], kind="spelling", allowed=["color"]), pupil, "color")
    overruled = climb(chain(school_class), pupil, "sip", "<hand_in>")
    Submission.objects.filter(pk=overruled.pk).update(override=overruled.full_marks)
    assert (tallies(teacher, pupil), missed(teacher, pupil)) == ({}, {})


def test_a_rude_try_is_never_repeated(browser, teacher, school_class, pupil):
    enter_from_paper(chain(school_class), pupil, "shit shitp chop")
    assert missed(teacher, pupil) == {"ship": ("wrong", [], False), "shop": ("wrong", [], False)}
    for route in ("pupil-report", "api-pupil-evidence", "api-family-report"):
        assert b"shit" not in browser.get(reverse(route, args=[pupil.pk])).content


def test_a_moved_pupil_leaves_the_grid_and_brings_no_strangers_work(teacher, school_class, pupil):
    struggle(school_class, pupil)
    other = make_teacher("Novak")
    target = make_class(other, "Wrens")
    move_pupils([pupil], target)
    assert grapheme_grid(teacher, school_class).columns == []
    assert missed(other, pupil) == {}
    target.teachers.add(teacher)
    assert tallies(teacher, pupil) == {"sh": (0, 3)}


def test_old_misses_stay_in_the_timeline_but_not_in_the_level(browser, school_class, pupil):
    struggle(school_class, pupil)
    pupil.submissions.update(active_at=timezone.now() - timedelta(days=60))
    for _time in range(10):
        climb(chain(school_class), pupil, "ship")
    address = reverse("api-pupil-evidence", args=[pupil.pk])
    (row,) = browser.get(address).json()["graphemes"]
    assert (row["latest"]["level"], row["overall"]["percent"]) == ("secure", 77)
    assert [(each["right"], each["percent"]) for each in row["periods"]] == [(0, None), (10, 100)]
    assert browser.get(address, {"days": 30}).json()["missed_words"] == []


def test_the_grid_follows_the_classs_scheme(browser, school_class, pupil):
    climb(chain(school_class, ["cat", "mat", "sat", "sit"]), pupil, "mat", "sat", "sit")
    orders = []
    for school_class.lesson in ("", "ufli-45"):
        school_class.save()
        grid = browser.get(reverse("api-class-graphemes", args=[school_class.pk])).json()
        orders.append([column["name"] for column in grid["graphemes"]])
    assert orders == [["s", "i", "m"], ["m", "s", "i"]]


def test_a_group_and_its_follow_up_are_made_once(browser, school_class, pupil, classmate):
    def click(grapheme="sh"):
        address = reverse("api-practice-groups", args=[school_class.pk])
        return browser.post(address, {"grapheme": grapheme}, "application/json")

    struggle(school_class, pupil)
    assert click("ch").status_code == 400
    first = click()
    draft, group = Assignment.objects.get(pk=first.json()["assignment"]), Group.objects.get()
    assert (first.status_code, group.name, list(draft.audience())) == (201, "Practise sh", [pupil])

    Group.objects.update(name="Owls")
    struggle(school_class, classmate)
    assert (click().status_code, click().json()) == (200, first.json())
    assert set(draft.audience()) == {pupil, classmate}

    draft.puzzles.all().delete()
    puzzle = chain(school_class, ["cat", "cot"])
    puzzle.assignment = draft
    puzzle.save()
    Assignment.objects.filter(pk=draft.pk).update(assigned_at=timezone.now())
    climb(puzzle, pupil, "cot")
    assert click().status_code == 200  # one of them has yet to do it
    climb(puzzle, classmate, "cot")
    again = click()
    assert (again.status_code, again.json()["group"]) == (201, group.pk)


def test_a_grapheme_met_in_spelling_is_followed_up_by_its_words(browser, school_class, pupil):
    for word in ("nation", "station", "action"):
        climb(chain(school_class, ["", word], kind="spelling"), pupil, word.replace("tio", "shu"))
    address = reverse("class-graphemes", args=[school_class.pk])
    first, second = (browser.post(address, {"grapheme": "tion"}).url for _click in range(2))
    drain()
    draft = Group.objects.get().assignments.get()
    assert (first, draft.kind) == (second, "spelling")
    assert {"nation", "station", "action"} <= {w for p in draft.puzzles.all() for w in p.key}
