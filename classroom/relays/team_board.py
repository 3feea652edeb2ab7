"""A relay as one of its pupils may see it: her own team's ladder, and nobody else's."""

from collections.abc import Sequence
from typing import TypedDict, cast

from django.utils.translation import gettext as _

from classroom.answers.climb import climb_of
from classroom.answers.pupil_board import board_with_help
from classroom.display.board import Board, BoardResult
from classroom.models import Pupil, Relay, RelayMember, RelayTeam, Submission
from classroom.names.labels import short_names
from classroom.relays.copies import submission_of
from classroom.relays.lineups import in_turn
from classroom.relays.turns import Outcome, is_climbing, may_answer, may_skip


class Teammate(TypedDict):
    name: str
    in_turn: bool
    suggestion: str


class TeamBoard(TypedDict):
    team: int
    stamp: str
    phase: str
    seconds_left: int | None
    turn: int
    rung_turn: int
    headline: str
    may_answer: bool
    skip_label: str
    members: list[Teammate]
    board: Board | None


def stamp_of(team: RelayTeam, members: Sequence[RelayMember], pupil: Pupil) -> str:
    """Changes whenever her screen should, and needs no word list."""
    skips = may_skip(team, members, pupil)
    line = hash(tuple(member.pk for member in members))
    return f"{team.pk}.{team.revision}.{team.relay.phase}.{skips:d}.{line}"


def team_board(
    team: RelayTeam, members: Sequence[RelayMember], pupil: Pupil, outcome: Outcome | None = None
) -> TeamBoard:
    relay, submission = team.relay, submission_of(team)
    names = short_names(member.pupil for member in members)
    runner = in_turn(team.baton, members) if is_climbing(team) else None
    shown = climb_of(submission).task.rules.shown
    headline = skip_label = ""
    if runner:
        named = {"name": names[runner.pupil_id]}
        if runner.pupil_id == pupil.pk or relay.one_device:
            headline, skip_label = _("Your turn, %(name)s!") % named, _("Pass")
        else:
            headline = _("%(name)s is climbing. You can suggest a word.") % named
            skip_label = _("Skip %(name)s") % named
    elif relay.phase == Relay.Phase.GATHERING:
        headline = _("Find your team. Your teacher will say go!")
    has_board = relay.started_at is not None
    answerer = runner.pupil if runner and relay.one_device else pupil
    return {
        "team": team.number,
        "stamp": stamp_of(team, members, pupil),
        "phase": relay.phase,
        "seconds_left": relay.seconds_left if runner else None,
        "turn": team.turn,
        "rung_turn": team.rung_turn,
        "headline": headline,
        "may_answer": may_answer(team, members, pupil),
        "skip_label": skip_label if may_skip(team, members, pupil) else "",
        "members": [
            {
                "name": names[member.pupil_id],
                "in_turn": member == runner,
                "suggestion": shown(member.suggestion) if runner and member.suggestion else "",
            }
            for member in members
        ],
        "board": _board(team, submission, answerer, outcome or Outcome()) if has_board else None,
    }


def _board(team: RelayTeam, submission: Submission, pupil: Pupil, outcome: Outcome) -> Board:
    help_level = submission.assignment.help_level_for(pupil)
    whole = board_with_help(submission, help_level, outcome.entries)
    board = cast(
        Board, {name: part for name, part in whole.items() if name in Board.__annotations__}
    )
    if outcome.note:
        board["verdict"] = {"tone": "info", "text": outcome.note}
    rungs = board["rungs"]
    empty = [at for at, rung in enumerate(rungs) if at and not rung["word"]]
    if len(empty) > 1:  # the later rungs belong to later turns
        board["rungs"] = rungs[: empty[0] + 1]
        board["goal"] = rungs[-1] if rungs[-1]["word"] else None
    if not is_climbing(team):
        board["result"], board["verdict"] = _result(team), None
    return board


def _result(team: RelayTeam) -> BoardResult:
    solved = team.finished_at is not None
    return {
        "solved": solved,
        "headline": _("Your team is at the top!") if solved else _("The relay is over. Good try!"),
        "figures": [],
        "note": _("Not a single slip.") if solved and not team.slips else "",
    }
