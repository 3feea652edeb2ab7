"""What a set's file may hold, and what becomes of one that holds more."""

import json

import pytest

from classroom.models import AssignmentSet, Puzzle
from classroom.sharing.set_file import MAX_BYTES
from tests.sharing.conftest import SAMPLE, a_set, drafts_of, upload, use

CLUED = {"kind": "clue", "ladders": [{"key": ["cat", "cot", "dot"], "clues": ["A bed", "A spot"]}]}
CHAIN = {"kind": "phonics", "graphemes": ["c", "a", "t", "o"]}


def with_ladder(options=None, **fields):
    return a_set({**(options or {}), "ladders": [{"key": ["cat", "cot"], **fields}]})


def test_the_first_version_opens_for_ever(browser, school_class):
    """Never change the sample. A new version gets one of its own."""
    address = upload(browser, SAMPLE.read_bytes()).url
    assert "A thin rope" in browser.get(address).text
    assert not school_class.assignments.exists()

    use(browser, address, school_class, first_day="2031-09-01", weekdays=[1, 2])

    given = json.loads(SAMPLE.read_bytes())["assignments"]
    for draft, written in zip(drafts_of(school_class), given, strict=True):
        assert (draft.kind, draft.assigned_at) == (written["kind"], None)
        assert draft.title.startswith(written["title"])
        for name in ("note", "lexicon", "avoid", "allowed", "graphemes", "lesson", "mode", "moves"):
            assert getattr(draft, name) == written[name]
        for puzzle, ladder in zip(draft.puzzles.all(), written["ladders"], strict=True):
            assert (puzzle.status, puzzle.key) == ("ready", ladder["key"])
            assert puzzle.clues == ladder.get("clues", [])
            assert puzzle.splits == ladder.get("splits", {})
            assert puzzle.names == ladder.get("names", [])
            assert puzzle.recipe.spelling == ladder.get("spelling", [])
    assert school_class.assignments.get(title="Pets").word_list.first_words(2) == ["cat", "cot"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_opens(browser, encoding):
    text = json.dumps(a_set(name="E\u0301te\u0301"), ensure_ascii=False)
    upload(browser, text.encode(encoding))
    assert AssignmentSet.objects.get().name == "Été"


REFUSED = {
    "newer": (a_set(version=2, something="new"), "newer Laddergram"),
    "version": (a_set(version=True), "at “version”"),
    "other JSON": ([1], "not a Laddergram set"),
    "cut short": (json.dumps(a_set()).encode()[:-9], "damaged in line 1"),
    "not Unicode": (b'{"name": "\xe9"}', "Save it as UTF-8"),
    "large": (b" " * (MAX_BYTES + 1), "up to 12 MB"),
    "many values": (b"[" + b"[]," * 400_000 + b"[]]", "more than a set can hold"),
    "deep": (b"[" * 100_000, "nested too deeply"),
    "long number": (b"9" * 5000, "not a Laddergram set"),
    "surrogate": (a_set(name="\ud83d"), "lone surrogate"),
    "surrogate's bytes": (b'"\xed\xa0\xbd"', "Save it as UTF-8"),
    "null": (a_set({"title": "a\0"}), "null character"),
    "assignments": (a_set(*[{}] * 201), "1 to 200"),
    "ladders": (a_set(*[{"ladders": [{"key": ["cat", "cot"]}] * 20}] * 101), "2000 ladders"),
    "type": (a_set({}, {"hints": "no"}), "assignments › 2 › hints”. It must be true or false"),
    "unhashable": (a_set({"kind": ["clue"]}), "1 › kind"),
    "unknown field": (a_set({"pupils": []}), "“pupils” is not allowed"),
    "shown key": (a_set({"key_release": "now"}), "“now” is not allowed"),
    "time": (a_set({"opens": "9999-12-31T08:00"}), "1 › opens"),
    "word list": (a_set({"word_list": 1}), "1 › word_list"),
    "graphemes": (a_set(CHAIN | {"graphemes": ["sch"]}), "another language"),
    "word": (with_ladder(key=["cat", "<b>"]), "ladders › 1 › key › 2"),
    "no start": (with_ladder(key=["", "cat"]), "key › 1"),
    "clues": (with_ladder({"kind": "clue"}, clues=["a", "b"]), "needs one clue"),
    "splits": (with_ladder(CHAIN, splits={"cat": ["d", "og"]}), "does not spell"),
    "all blocked": (with_ladder(key=["ship", "shit"]), "Every ladder"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_file_is_refused_with_its_fault(browser, case):
    content, reason = REFUSED[case]
    assert reason in upload(browser, content).text
    assert not AssignmentSet.objects.exists()


def test_no_blocked_word_reaches_a_class(browser, school_class):
    ladders = [
        {"key": ["ship", "shit"], "typed": True},
        {"key": ["cat", "cot", "dot"], "clues": ["A sh\u200bit bed", "Scheiße"]},
    ]
    rude = {"title": "\uff33hit", "note": "Oh, SHIT!", "allowed": ["shit", "zog"]}
    spelling = {"kind": "spelling", "ladders": [{"key": ["", "half-shit"]}]}
    polite = {"note": "Bitte lesen"}  # rude in French alone
    content = a_set(CLUED | rude | {"ladders": ladders}, spelling, polite, name="Shit", version=1)
    content["assignments"][0]["opens"] = "2027-01-04T08:00"
    address = upload(browser, content).url
    assert "ladder 1 is left out" in browser.get(address).text

    use(browser, address, school_class, first_day="2031-09-01", weekdays=[1])

    draft, other = drafts_of(school_class)
    assert (draft.title, draft.note, draft.allowed) == ("Clue ladders, September 1", "", ["zog"])
    assert (draft.series.title, other.note) == ("Word ladders", "Bitte lesen")
    puzzle = draft.puzzles.get()
    assert (puzzle.position, puzzle.status) == (1, "ready")
    assert not {*puzzle.clues} & {*ladders[1]["clues"]}
    assert b"shit" not in browser.get(f"{address}file/").content.lower()


def test_keys_that_break_their_rules_are_mended_or_withheld(browser, school_class):
    spelling = {"kind": "spelling", "ladders": [{"key": ["zzz", "elephant"]}]}
    keys = [{"key": ["cold", "warm"]}, {"key": ["qqq", "zzzzz"]}]
    use(browser, upload(browser, a_set({"ladders": keys}, spelling)).url, school_class)
    mended, hopeless, listed = Puzzle.objects.order_by("pk")
    assert (mended.par, hopeless.status) == (4, "impossible")
    assert listed.key[0] != "zzz" and listed.key[-1] == "elephant"


def test_the_receiving_class_avoids_its_words(browser, school_class):
    school_class.avoid = ["cord", "bed", "dad"]
    school_class.save()
    typed = {"key": ["mad", "dad"], "typed": True, "spared": ["dad"]}
    ladders = [{"key": ["cold", "cord", "card", "ward", "warm"]}, typed]
    listed = {"key": ["", "dad", "mum"], "spelling": ["dad", "mum"], "spared": ["dad"]}
    content = a_set(
        {"ladders": ladders, "allowed": ["cord"], "note": "Ask your dad"},
        CLUED,
        {"kind": "spelling", "ladders": [listed]},
    )
    page = use(browser, upload(browser, content).url, school_class)

    assert "its note is left out, because it holds “dad”" in page.text
    ready = Puzzle.objects.filter(status="ready")
    given = " ".join(text for puzzle in ready for text in puzzle.key + puzzle.clues).split()
    assert {"warm", "mum"} <= set(given)
    assert not set(school_class.avoid) & set(given)
    assert drafts_of(school_class)[0].allowed == []
