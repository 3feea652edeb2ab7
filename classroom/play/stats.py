"""Stats and streaks. A guest's browser keeps the tally; a pupil's follows from saved games."""

from dataclasses import dataclass, replace
from datetime import date

from django.utils.translation import gettext as _

from classroom.display.board import ResultFigure
from classroom.models import PlayRecord, Pupil
from classroom.play.game import NEW, Game, Status


@dataclass(frozen=True)
class PlayTally:
    """A player's counts. Browsers store it: add fields with defaults, and rename or reuse none."""

    version: int = 1
    played: int = 0
    solved: int = 0
    at_par: int = 0  # or under it
    streak: int = 0  # days in a row, up to `last_day`, whose daily ladder was solved
    best_streak: int = 0
    last_day: date | None = None

    def after(self, before: Game, game: Game) -> "PlayTally":
        """Count what one move has changed."""
        tally = replace(self, played=self.played + (before.status == NEW != game.status))
        if game.status == Status.SOLVED and not before.over:
            return tally.with_solved(game.steps, game.par, game.day)
        return tally

    def with_solved(self, steps: int, par: int, day: date | None) -> "PlayTally":
        tally = replace(self, solved=self.solved + 1, at_par=self.at_par + (steps <= par))
        if day is None or (self.last_day and day <= self.last_day):
            return tally
        streak = self.streak_on(day) + 1
        return replace(
            tally, streak=streak, best_streak=max(streak, self.best_streak), last_day=day
        )

    def streak_on(self, today: date) -> int:
        """A streak lasts while today's ladder can still add to it."""
        return self.streak if self.last_day and (today - self.last_day).days <= 1 else 0

    def figures(self, today: date) -> list[ResultFigure]:
        counts = [
            (_("Played"), self.played),
            (_("Solved"), self.solved),
            (_("At par or under"), self.at_par),
            (_("Days in a row"), self.streak_on(today)),
            (_("Best streak"), self.best_streak),
        ]
        return [{"label": label, "value": str(count)} for label, count in counts]


def tally_of(pupil: Pupil) -> PlayTally:
    """A pupil's tally, counted from their saved games."""
    records = PlayRecord.objects.visible_to(pupil)
    tally = PlayTally(played=records.count())
    solved = records.filter(status=Status.SOLVED).order_by("day")
    for ladder, par, day in solved.values_list("ladder", "par", "day"):
        tally = tally.with_solved(len(ladder) - 1, par, day)
    return tally


def with_saved_progress(game: Game, pupil: Pupil) -> Game:
    """The game as the pupil's account has it: another device may have taken a hint, or ended it."""
    record = PlayRecord.objects.visible_to(pupil).filter(game_id=game.id).first()
    if record is None:
        return game
    if record.status != Status.STARTED:
        game = replace(game, key=record.key, par=record.par, ladder=record.ladder)
    hints, detour = max(game.hints, record.hints), max(game.hint_detour, record.hint_detour)
    return replace(game, hints=hints, hint_detour=detour, status=record.status)


def save_progress(before: Game, game: Game, pupil: Pupil) -> None:
    """Save a game on the pupil's account at its start, a hint and its end, but not at each word."""
    if (before.status, before.hints) == (game.status, game.hints):
        return
    names = ("mode", "lexicon", "day", "key", "par", "ladder", "hints", "hint_detour", "status")
    fields = {name: getattr(game, name) for name in names}
    record, made = PlayRecord.objects.get_or_create(pupil=pupil, game_id=game.id, defaults=fields)
    if not made:
        still_open = PlayRecord.objects.filter(pk=record.pk, status=Status.STARTED)
        still_open.filter(hints__lte=game.hints).update(**fields)
