"""A French class gets its clue ladders ready to assign."""

import pytest

from classroom.assignments import lifecycle
from classroom.assignments.ladder_requests import LadderRequest
from ladders.generate.clues import clue_for
from ladders.generate.puzzles import PRESETS


@pytest.mark.parametrize("keep_accents", [True, False])
@pytest.mark.parametrize("preset", [each.name for each in PRESETS])
def test_generated_ladders_have_french_clues_at_each_age(draft, teacher, preset, keep_accents):
    wish = LadderRequest(preset=preset, count=3, seed=1)
    assignment = draft(wish, kind="clue", lexicon="fr", keep_accents=keep_accents)
    puzzles = list(assignment.puzzles.all())
    assert (len(puzzles), assignment.keep_accents) == (3, keep_accents)
    for puzzle in puzzles:
        assert all(puzzle.clues)
        assert puzzle.clues == [clue_for(word, "fr") for word in puzzle.key[1:]]
    lifecycle.assign(teacher, assignment)
