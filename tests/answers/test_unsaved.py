import json

from classroom.answers.log import new_event
from classroom.answers.pupil_board import board_with_help
from classroom.answers.unsaved import advance, resume, snapshot
from classroom.models import Assignment, Puzzle, SchoolClass


def test_a_ladder_is_climbed_across_snapshots_without_a_database():
    assignment = Assignment(school_class=SchoolClass())
    puzzle = Puzzle(start="cat", end="dog", key=["cat", "cot", "dot", "dog"])
    kept, tones = None, []
    for word in ["cot", "dog", "cog", "dog"]:
        submission = resume(assignment, puzzle, json.loads(json.dumps(kept)))
        board = board_with_help(
            submission, "none", advance(submission, [new_event("word", word=word)])
        )
        tones.append(board["verdict"] and board["verdict"]["tone"])
        kept = snapshot(submission)
    assert tones == ["success", "error", "success", None]
    again = board_with_help(resume(assignment, puzzle, kept), "none")
    assert [rung["word"] for rung in again["rungs"]] == ["cat", "cot", "cog", "dog"]
    assert again["result"]["solved"]
