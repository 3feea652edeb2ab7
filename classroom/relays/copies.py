"""A relay's own copy of its ladder and rules, so that no later edit changes it."""

from typing import Any, TypeVar

from django.db.models import DateTimeField, Model

from classroom.answers.unsaved import resume
from classroom.models import Assignment, Puzzle, Relay, RelayTeam, Submission

Row = TypeVar("Row", bound=Model)

# Whatever the assignment is, a relay gives a verdict on each rung and keeps the key to itself.
AS_A_RELAY = {"mode": Assignment.Mode.PRACTICE, "key_release": Assignment.KeyRelease.HIDDEN}


def options_of(assignment: Assignment) -> dict[str, Any]:
    return _values(assignment, "id", "link_token", "note") | AS_A_RELAY


def ladder_of(puzzle: Puzzle) -> dict[str, Any]:
    """With its id, which keeps shuffled tiles in place."""
    return _values(puzzle, *Puzzle.EDITING_FIELDS)


def _values(row: Model, *left_out: str) -> dict[str, Any]:
    return {
        field.name: getattr(row, field.name)
        for field in row._meta.concrete_fields
        if not (field.is_relation or isinstance(field, DateTimeField) or field.name in left_out)
    }


def _unsaved(model: type[Row], values: dict[str, Any], **related: Any) -> Row:
    names = {field.name for field in model._meta.concrete_fields}  # an upgrade may have dropped one
    return model(**{name: values[name] for name in names & values.keys()}, **related)


def assignment_of(relay: Relay) -> Assignment:
    return _unsaved(
        Assignment, relay.options, school_class=relay.school_class, word_list_id=relay.word_list_id
    )


def submission_of(team: RelayTeam) -> Submission:
    """The team's climb so far, on rows that are never saved."""
    return resume(assignment_of(team.relay), _unsaved(Puzzle, team.relay.ladder), team.progress)
