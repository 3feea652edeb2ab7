"""The result of a daily ladder, as a text to pass on."""

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from classroom.play.game import Game, Status

WITHIN_PAR, OVER_PAR, HINT = "🟩", "🟨", "💡"


def shared_result(game: Game) -> str:
    """Empty unless a daily ladder has been climbed.

    A square stands for a whole step. One for each letter would give the words away, since
    everyone knows both ends.
    """
    if game.day is None or game.status not in (Status.SOLVED, Status.HELPED):
        return ""
    squares = WITHIN_PAR * min(game.steps, game.par) + OVER_PAR * (game.steps - game.par)
    return "\n".join(
        [
            f"Laddergram · {date_format(game.day)}",
            squares + HINT * game.hints,
            _("Steps: %(steps)s. Par: %(par)s.") % {"steps": game.steps, "par": game.par},
        ]
    )
