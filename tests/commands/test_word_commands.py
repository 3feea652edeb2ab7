import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import execute_from_command_line

from ladders.search.budget import Budget

MANAGE = Path(__file__).parents[2] / "manage.py"


@pytest.fixture
def run(capsys, monkeypatch):
    """Run a command line; give its exit code, output and errors."""
    monkeypatch.setattr(Budget, "SECONDS", 60)

    def run(line, *more):
        code = 0
        try:
            execute_from_command_line(["laddergram", *line.split(), *map(str, more)])
        except SystemExit as exit_:
            code = exit_.code
        out, err = capsys.readouterr()
        return code, json.loads(out) if "--json" in line and out else out, err

    return run


def test_solve_gives_steps_count_and_ladders(run):
    code, data, _ = run("solve COLD warm --json")
    assert (code, data["steps"], data["count"], data["reason"]) == (0, 4, 4, None)
    assert data["ladders"][0] == ["cold", "cord", "card", "ward", "warm"]
    assert "cold cord card ward warm" in run("solve cold warm")[1]


def test_chains_take_todays_grapheme_and_nonsense(run):
    line = "suggest --length 3 --steps 4 --count 3 --seed 1 --graphemes all --focus sh"
    code, data, _ = run(f"{line} --json")
    assert code == 0
    assert [sum("sh" in word for word in each["key"]) >= 3 for each in data["puzzles"]] == [
        True
    ] * 3
    assert run(f"{line} --nonsense")[1].count("nonsense: ") == 3
    code, _, error = run("suggest --length 3 --steps 4 --focus sh")
    assert (code, "--graphemes" in error) == (2, True)


def test_solve_says_no_with_the_reason(run):
    code, data, _ = run("solve also cold --json")
    assert (code, data["steps"], data["ladders"], data["reason"]) == (1, None, [], "island")
    assert "also, alto, auto" in run("solve also cold")[1]


@pytest.mark.parametrize(
    ("line", "steps"),
    [
        ("schon schön --lexicon de --keep-accents", 1),
        ("colour dolour --lexicon en-gb --level all --allow-blocked", 1),
        ("ship shit --allow-blocked", 1),
        ("cat cart --moves add,drop", 1),
        ("chin bin --graphemes b,i,n,ch", 1),
        ("chin bin --graphemes digraphs", 1),
        ("cold warm --avoid cord,wold --avoid word", 5),
    ],
)
def test_options_change_the_rules(run, line, steps):
    assert run(f"solve {line} --json")[1]["steps"] == steps


def test_a_file_is_a_lexicon_in_the_given_language(run, tmp_path):
    path = tmp_path / "mots.txt"
    path.write_text("merde\nperde\nperdu\n", encoding="utf-8")
    counts = [
        run(f"stats --length 5 --json --language {language} --lexicon", path)[1]
        for language in ("de", "fr")
    ]
    assert counts[0] == {"words": 3, "pairs": 2, "groups": 1, "aloof": 0}
    assert counts[1]["words"] == 2


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("solve cold wxyz", "wxyz"),
        ("solve cold hot", "hot"),
        ("solve cold warm --lexicon klingon", "en, en-GB, de, fr"),
        ("solve cold warm --moves jump", "jump"),
        ("solve cat cot --graphemes c,a,xq", "xq"),
        ("mark cold cord --end wxyz", "wxyz"),
        ("mark ,", "no word"),
        ("suggest --steps 3", "--length"),
        ("suggest --length 4 --steps 3 --count 0", "1 to 2,000"),
        ("daily 2027-02-30", "YYYY-MM-DD"),
        ("daily 9999-12-31 --days 2", "--days"),
        ("stats --length 16", "2 to 15"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(run, line, named):
    code, out, err = run(line)
    assert (code, out) == (2, "")
    assert named in err


def test_mark_gives_a_verdict_on_every_word(run):
    code, data, _ = run("mark cold card ward --end warm --json")
    assert (code, data["valid"], data["par"], data["marks"]) == (1, False, 4, 0)
    assert data["faults"] == ["unfinished"]
    assert [each["faults"] for each in data["words"]] == [[], ["many_changes"], []]


def test_mark_takes_a_pasted_ladder(run):
    code, data, _ = run("mark --json", "1. Cold → cord, card; ward - warm")
    assert (code, data["steps"], data["marks"]) == (0, 4, 8)


def test_mark_does_not_print_a_blocked_word(run):
    code, out, _ = run("mark ship shit")
    assert code == 1 and "shit" not in out and "****" in out


@pytest.mark.parametrize(
    ("size", "rules"),
    [
        ("--length 4 --steps 4", ""),
        ("--length 3 --difficulty easy", ""),
        ("--length 3 --hardest", ""),
        ("--hardest-from cat", ""),
        ("--length 3 --steps 3", "--moves add,drop,rearrange"),
        ("--length 3 --steps 3", "--graphemes digraphs"),
        ("--length 4 --steps 3", "--lexicon fr --keep-accents"),
    ],
)
def test_suggested_keys_are_marked_right(run, size, rules):
    code, data, _ = run(f"suggest {size} {rules} --count 2 --seed 1 --json")
    assert (code, len(data["puzzles"])) == (0, 2)
    for puzzle in data["puzzles"]:
        assert puzzle.keys() == {"start", "end", "par", "key"}
        assert run(f"mark {rules} --json", *puzzle["key"])[1]["steps"] == puzzle["par"]
        assert run(f"mark {rules}", *puzzle["key"])[0] == 0


@pytest.mark.parametrize("rules", ["", "--lexicon de", "--lexicon de --level early --keep-accents"])
def test_suggest_adds_a_clue_for_each_word_after_the_start(run, rules):
    (puzzle,) = run(f"suggest --length 3 --steps 4 --clues --json {rules}")[1]["puzzles"]
    assert len(puzzle["clues"]) == len(puzzle["key"]) - 1 == 4


def test_suggest_says_no_and_offers_the_nearest(run):
    code, data, _ = run("suggest --length 3 --steps 40 --json")
    assert (code, data["puzzles"]) == (1, [])
    assert run("suggest --length {length} --steps {steps}".format(**data["nearest"]))[0] == 0


def test_daily_gives_a_week_of_rising_par(run):
    puzzles = run("daily 2027-01-04 --days 7 --json")[1]["puzzles"]
    assert [puzzle["par"] for puzzle in puzzles] == [3, 4, 4, 5, 6, 6, 7]
    assert run("daily 2027-01-10 --json")[1]["puzzles"] == puzzles[-1:]


def test_word_commands_touch_no_database(tmp_path):
    environment = os.environ | {
        "LADDERGRAM_DATA": str(tmp_path),
        "DJANGO_SETTINGS_MODULE": "classroom.settings",
    }
    command = [sys.executable, MANAGE, "solve", "cold", "warm", "--json"]
    done = subprocess.run(command, env=environment, capture_output=True, check=True)
    assert json.loads(done.stdout)["steps"] == 4
    assert not list(tmp_path.glob("*.sqlite3"))


def test_suggest_asks_for_each_spelling_word_or_dictates_it(run):
    code, data, _ = run("suggest --json --seed 1 --spelling", "address, February,ice cream")
    assert (code, list(data)) == (0, ["puzzles", "dictated"])
    assert data["dictated"] == ["February", "ice cream"]
    (puzzle,) = data["puzzles"]
    assert list(puzzle) == ["start", "end", "par", "key", "clues"]
    assert "address" in puzzle["key"][1:] and len(puzzle["clues"]) == puzzle["par"]
    assert run("mark --moves run", *puzzle["key"])[0] == 0


def test_suggest_shows_a_person_the_kept_letters_and_no_blocked_word(run):
    code, out, _ = run("suggest --steps 1 --spelling musician,don't,shit")
    assert code == 0 and "shit" not in out
    assert "musician (m u s i c _ _ _): Someone who plays" in out
    assert out.endswith("To dictate: don't\nBlocked words left out: 1\n")


def test_suggest_takes_a_built_in_spelling_list(run):
    _, data, _ = run("suggest --json --spelling-list cian")
    assert "optician" in [word for puzzle in data["puzzles"] for word in puzzle["key"][1:]]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("--spelling ,", "no word"),
        ("--spelling cat --length 3", "--length does not go"),
        ("--spelling cat --steps 0", "1 to 20 steps"),
        ("--spelling-list year-9", "Choose from year-1"),
        ("--length 4", "Give one of --steps"),
    ],
)
def test_suggest_refuses_a_spelling_request_that_makes_no_sense(run, line, reason):
    code, _, err = run(f"suggest {line}")
    assert code == 2 and reason in err
