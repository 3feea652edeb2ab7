"""What a word, a step back, a hint or giving up does to a free game."""

from dataclasses import replace

from django.utils.translation import gettext as _

from classroom.display import board
from classroom.display.board import BoardVerdict
from classroom.kinds.both_ends import backwards, meeting
from classroom.kinds.climb import MAX_LADDER_WORDS
from classroom.languages import say
from classroom.play.game import Game, Status
from ladders import Rules, check_word
from ladders.hints import Hint, choose_hint
from ladders.suitability import silent_refusal

ACTIONS = ("word", "back", "hint", "give_up", "look")
Outcome = tuple[Game, BoardVerdict | None]


def make_move(
    rules: Rules,
    game: Game,
    action: str,
    word: str = "",
    position: int | None = None,
    *,
    upward: bool = False,
) -> Outcome:
    """Apply one of `ACTIONS`. Returns the game after it, and what to tell the player."""
    if game.over or action == "look":
        return game, None
    if action == "give_up":
        return replace(game, status=Status.GIVEN_UP), None
    if upward:
        part, verdict = _move(backwards(rules), _turned(game), action, word, position)
        game = _turned(part)
    else:
        game, verdict = _move(rules, game, action, word, position)
    if verdict and verdict["tone"] == "error":
        return game, {**verdict, "upward": True} if upward else verdict
    if action != "back":
        game = _joined(rules, game)
    return game, None if game.over else verdict


def _turned(game: Game) -> Game:
    """The same game upside down, so that the lower part is its ladder."""
    return replace(game, key=game.key[::-1], ladder=[game.end, *game.lower], lower=game.ladder[1:])


def _joined(rules: Rules, game: Game) -> Game:
    lower = [game.end, *game.lower]
    met = meeting(rules, game.ladder, lower, by_a_step=True)
    if met is None:
        return game
    ladder = [*game.ladder[: met[0]], *reversed(lower[: met[1]])]
    return _with_ladder(rules, replace(game, lower=[]), ladder)


def _move(rules: Rules, game: Game, action: str, word: str, position: int | None) -> Outcome:
    if action == "back":
        return _go_back(rules, game, word, position)
    if len(game.ladder) + len(game.lower) >= max(MAX_LADDER_WORDS, 2 * len(game.key)):
        return game, {"tone": "info", "text": _("This ladder is full. Go back to an earlier word.")}
    return _take_hint(rules, game) if action == "hint" else _try_word(rules, game, word)


def _with_ladder(rules: Rules, game: Game, ladder: list[str]) -> Game:
    if rules.identity(ladder[-1]) != rules.identity(game.end):
        return replace(game, ladder=ladder, status=Status.STARTED)
    status = Status.HELPED if game.hints else Status.SOLVED
    return replace(game, ladder=[*ladder[:-1], game.end], status=status)


def _try_word(rules: Rules, game: Game, word: str) -> Outcome:
    if refusal := silent_refusal(rules, word):
        return game, {"tone": "error", "text": say(refusal), "word": ""}
    judged = check_word(rules, game.ladder, rules.spelling(word, game.key), end=game.end)
    if judged.faults:
        return game, board.refusal(rules, game.ladder[-1], judged.word, judged.faults)
    game = _with_ladder(rules, game, [*game.ladder, judged.word])
    return game, board.praise(rules, judged.word)


def _go_back(rules: Rules, game: Game, word: str, position: int | None) -> Outcome:
    """Go back to `word`, else to `position`, which a refused word may have shifted."""
    identities = [rules.identity(each) for each in game.ladder]
    if word:
        position = (
            identities.index(rules.identity(word))
            if rules.identity(word) in identities
            else len(identities)
        )
    elif position is None:
        position = max(0, len(identities) - 2)
    game = replace(game, ladder=game.ladder[: position + 1])
    text = _("You are back at “%(word)s”.") % {"word": rules.shown(game.ladder[-1])}
    return game, {"tone": "info", "text": text}


def _take_hint(rules: Rules, game: Game) -> Outcome:
    found = choose_hint(rules, game.ladder, game.end, game.key, strict=True)
    ladder = _hinted_ladder(game, found)
    if len(ladder) > len(game.ladder):
        text = _("Hint: go on from “%(word)s”.")
    else:
        text = _("Hint: go back to “%(word)s”, and try another way.")
    game = replace(game, hints=game.hints + 1, hint_detour=max(game.hint_detour, found.detour))
    game = _with_ladder(rules, game, ladder)
    text %= {"word": rules.shown(ladder[-1])}
    return game, {"tone": "info", "text": text}


def _hinted_ladder(game: Game, found: Hint) -> list[str]:
    if found.back_to is not None:
        return game.ladder[: found.back_to + 1]
    if found.word:
        return [*game.ladder, found.word]
    return game.ladder[:-1]  # back, if need be, as far as the key
