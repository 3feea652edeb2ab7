"""A pupil's games on their account: written at the start, a hint and the end, not at each word."""

from dataclasses import replace

from classroom.models import PlayRecord, Pupil
from classroom.play.game import Game, Status


def caught_up(game: Game, pupil: Pupil) -> Game:
    """Another device may have taken a hint on this game, or ended it."""
    record = PlayRecord.objects.visible_to(pupil).filter(game_id=game.id).first()
    if record is None:
        return game
    if record.status != Status.STARTED:
        game = replace(game, key=record.key, par=record.par, ladder=record.ladder)
    return replace(game, hints=max(game.hints, record.hints), status=record.status)


def keep(before: Game, game: Game, pupil: Pupil) -> None:
    if (before.status, before.hints) == (game.status, game.hints):
        return
    fields = {
        name: getattr(game, name)
        for name in ("mode", "lexicon", "day", "key", "par", "ladder", "hints", "status")
    }
    record, made = PlayRecord.objects.get_or_create(pupil=pupil, game_id=game.id, defaults=fields)
    if not made:
        still_open = PlayRecord.objects.filter(pk=record.pk, status=Status.STARTED)
        still_open.filter(hints__lte=game.hints).update(**fields)
