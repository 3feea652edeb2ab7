"""One turn of free play: the move, what it adds to the stats, and the board to draw."""

from dataclasses import asdict
from typing import Any, TypedDict

from django.utils.translation import gettext as _

from classroom.display import board
from classroom.display.board import Board, BoardResult, BoardVerdict
from classroom.models import Pupil, Viewer
from classroom.play.game import NEW, Game, Status, game_rules, seal
from classroom.play.moves import make_move
from classroom.play.sharing import shared_result
from classroom.play.stats import PlayTally, save_progress, with_saved_progress
from ladders import Rules, full_marks, score


class Turn(TypedDict):
    """What the page's script gets after each move."""

    game: str
    start: str
    end: str
    par: int
    started: bool
    given_up: bool
    task: str
    share: str
    board: Board
    tally: dict[str, Any] | None


def take_turn(
    user: Viewer,
    game: Game,
    action: str = "look",
    *,
    word: str = "",
    position: int | None = None,
    upward: bool = False,
    tally: PlayTally | None = None,
) -> Turn:
    """Make a move, count or save it, and describe the board."""
    before = with_saved_progress(game, user) if isinstance(user, Pupil) else game
    rules = game_rules(before, user)
    game, verdict = make_move(rules, before, action, word, position, upward=upward)
    if isinstance(user, Pupil):
        save_progress(before, game, user)
        tally = None
    else:
        tally = (tally or PlayTally()).after(before, game)
    return {
        "game": seal(game),
        "start": game.start,
        "end": game.end,
        "par": game.par,
        "started": game.status != NEW,
        "given_up": game.status == Status.GIVEN_UP,
        "task": _task(rules, game),
        "share": shared_result(game),
        "board": _board(rules, game, verdict),
        "tally": asdict(tally) if tally else None,
    }


def _task(rules: Rules, game: Game) -> str:
    task = _("Change one letter at a time to get from “%(start)s” to “%(end)s”. Par is %(par)s.")
    start, end = rules.shown(game.start), rules.shown(game.end)
    sentences = [task % {"start": start, "end": end, "par": game.par}]
    if named := [rules.shown(word) for word in game.avoid if not rules.is_sensitive(word)]:
        sentences.append(_("Do not use: %(words)s.") % {"words": ", ".join(named)})
    return " ".join(sentences)


def _board(rules: Rules, game: Game, verdict: BoardVerdict | None) -> Board:
    rungs = board.written(rules, game.ladder)
    at_end = game.status in (Status.SOLVED, Status.HELPED)
    rungs[0]["given"] = True
    if at_end:
        rungs[-1]["given"] = True
    empty = None if game.over else board.waiting(len(rules.boxes(game.start)))
    shown: Board = {
        "rungs": rungs,
        "next": empty,
        "goal": None if at_end else board.written(rules, [game.end])[0],
        "verdict": verdict,
        "result": _result(rules, game) if game.over else None,
        "key": board.written(rules, game.key) if game.over else None,
    }
    if not at_end:
        lower = board.written(rules, [game.end, *game.lower])
        lower[0]["given"] = True
        shown["lower"] = {"rungs": lower, "next": empty}
    return shown


def _result(rules: Rules, game: Game) -> BoardResult:
    unsolved = _("This ladder counts as played, not solved.")
    if game.status == Status.GIVEN_UP:
        return {"solved": False, "headline": _("Good try!"), "figures": [], "note": unsolved}
    full, steps = full_marks(rules, game.start, game.end), game.steps
    marks = score(
        full=full,
        par=game.par + game.hint_detour,
        steps=steps,
        valid=True,
        faultless_steps=steps,
        strict=True,
        hints=game.hints,
    )
    solved = game.status == Status.SOLVED
    return {
        "solved": solved,
        "headline": board.headline(steps, game.par) if solved else _("You made it, with help!"),
        "figures": [*board.step_figures(steps, game.par), board.marks_figure(marks, full)],
        "note": "" if solved else f"{board.hints_note(game.hints)} {unsolved}",
    }
