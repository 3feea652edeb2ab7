"""The pupils' cards on the live board, which each teacher asks for every few seconds."""

from dataclasses import dataclass
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils import translation

from classroom.reports.standings import Standing, WorkState


@dataclass(frozen=True)
class _Progress:
    """All that a card says besides the name. Many pupils' are alike, so each is drawn once."""

    state: WorkState
    refusals: int = 0
    quiet_minutes: int = 0
    marks: int | None = None
    full_marks: int = 0
    ladder: int | None = None  # where there are several
    steps: int = 0
    par: int | None = None


def progress_html(standing: Standing) -> str:
    return _drawn(_progress_of(standing), translation.get_language())


def _progress_of(standing: Standing) -> _Progress:
    state = standing.state
    if state == WorkState.NOT_STARTED:
        return _Progress(state)
    if state == WorkState.DONE:
        return _Progress(state, marks=standing.marks, full_marks=standing.full_marks)
    return _Progress(
        state,
        refusals=standing.refused_in_a_row if standing.is_floundering else 0,
        quiet_minutes=standing.silent_minutes if state == WorkState.STUCK else 0,
        ladder=standing.answers.index(standing.current) + 1 if len(standing.answers) > 1 else None,
        steps=standing.steps,
        par=standing.current.puzzle.par,
    )


@lru_cache(maxsize=4096)
def _drawn(progress: _Progress, language: str) -> str:
    return render_to_string("reports/live_progress.html", vars(progress))
