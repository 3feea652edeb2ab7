import pytest

from classroom.assignments.ladder_requests import LadderRequest, between
from classroom.assignments.options import create_assignment
from classroom.jobs.runner import drain
from classroom.kinds import CLUE
from ladders import library_ladders
from ladders.generate.clues import clue_for
from ladders.library import library_rules

PAIRS = [
    ("en", "seed", "tree"),
    ("en", "rain", "bow"),
    ("en", "cat", "mouse"),
    ("de", "Hund", "Katze"),
    ("fr", "chat", "lait"),
]


@pytest.mark.parametrize(("lexicon", "start", "end"), PAIRS)
def test_two_words_get_every_clue_with_no_move_ticked(
    teacher, school_class, client, lexicon, start, end
):
    request = LadderRequest("words", start=start, end=end)
    draft = create_assignment(teacher, school_class, {"kind": "clue", "lexicon": lexicon}, request)
    drain()
    puzzle = draft.puzzles.get()
    assert (puzzle.status, puzzle.key[0], puzzle.key[-1]) == ("ready", start.lower(), end.lower())
    assert bool(draft.moves) == (start != "seed")
    query = {"kind": "clue", "lexicon": lexicon, "start": start, "end": end}
    ((ladder, _notes, clues, _boxes),) = client.get("/worksheet/", query).context["ladders"]
    assert (ladder.key, [clue.text for clue in clues]) == (puzzle.key, puzzle.clues)


def test_a_pair_of_the_library_gets_its_ladder():
    ladder = library_ladders("de")[-1]
    assert between(CLUE, library_rules("de"), ladder.start, ladder.end).key == ladder.key


def test_where_no_clued_way_exists_she_has_few_clues_to_write():
    key = between(CLUE, library_rules("de"), "netz", "spinne").key
    assert sum(not clue_for(word, "de") for word in key[1:]) == 1
