"""New games: the day's, a random one, one of Carroll's, or any pair."""

import secrets
from collections.abc import Iterable
from dataclasses import replace
from datetime import date, timedelta

from django.utils import timezone
from django.utils.translation import gettext_noop

import ladders
from classroom.errors import Refusal
from classroom.models import DailyPuzzle, Viewer
from classroom.play.game import Game, player_id
from classroom.play.words import open_rules, possible_rungs, require_offerable
from ladders import Message, NoPuzzle, Puzzle, Rules
from ladders.rules import familiar_first
from ladders.suitability import may_offer

RANDOM_LENGTHS = (3, 4, 5, 6)
_LAST_ZONE, _FIRST_ZONE = timedelta(hours=-12), timedelta(hours=14)
_YEAR = timedelta(days=366)


def is_today_somewhere(day: date) -> bool:
    now = timezone.now()
    return (now + _LAST_ZONE).date() <= day <= (now + _FIRST_ZONE).date()


def daily_key(lexicon: str, day: date) -> list[str]:
    """The day's ladder. It is stored when first asked for, so that a new word list leaves it be."""
    days = DailyPuzzle.objects.filter(lexicon=lexicon)
    stored = days.filter(day=day).first()
    if stored is None:
        if not is_today_somewhere(day):
            template = gettext_noop("There is no ladder for that day. Check this device’s date.")
            raise Refusal(Message(template))
        # An updated word list deals the pairs in a new order, and might bring one back too soon.
        recent = days.filter(day__gt=day - _YEAR).values_list("key", flat=True)
        played = [(key[0], key[-1]) for key in recent]
        puzzle = ladders.daily(open_rules(None, lexicon), day, exclude=played)
        stored, _made = days.get_or_create(lexicon=lexicon, day=day, defaults={"key": puzzle.key})
    return list(stored.key)


def daily_game(user: Viewer, lexicon: str, day: date) -> Game:
    rules, key = open_rules(user, lexicon), daily_key(lexicon, day)
    if not may_offer(rules, *key):  # this class avoids one of its words, or it is now blocked
        key = ladders.daily(rules, day, exclude=[(key[0], key[-1])]).key
    game_id = f"{lexicon} {day}"
    return Game(game_id, player_id(user), "daily", lexicon, key, len(key) - 1, key[:1], day=day)


def random_game(user: Viewer, lexicon: str, length: int, difficulty: str) -> Game:
    key = ladders.random_puzzle(open_rules(user, lexicon), length, difficulty).key
    return Game(_new_id(), player_id(user), "random", lexicon, key, len(key) - 1, key[:1])


def classics(user: Viewer, lexicon: str) -> list[Puzzle]:
    """Carroll's puzzles, the easiest first."""
    found = ladders.classics(open_rules(user, lexicon))
    return sorted(found, key=lambda puzzle: (puzzle.par, len(puzzle.start)))


def pair_game(
    user: Viewer,
    mode: str,
    lexicon: str,
    start: str,
    end: str,
    *,
    keep_accents: bool = False,
    avoid: Iterable[str] = (),
) -> Game:
    """A game between two given words: a classic or a challenge."""
    rules = open_rules(user, lexicon, keep_accents=keep_accents)
    require_offerable(rules, start, end)
    avoid = possible_rungs(rules, start, avoid)
    rules = replace(rules, avoid={*rules.avoid, *avoid})
    par = ladders.par(rules, start, end)
    key = _familiar_key(rules, rules.spelling(start), rules.spelling(end)) if par else None
    if par is None or key is None:
        template = gettext_noop("No ladder to play leads from “%(start)s” to “%(end)s”.")
        words = {
            "start": rules.shown(rules.spelling(start)),
            "end": rules.shown(rules.spelling(end)),
        }
        raise NoPuzzle(Message(template, words))
    game = Game(_new_id(), player_id(user), mode, lexicon, key, par, key[:1])
    return replace(game, keep_accents=keep_accents, avoid=avoid)


def _familiar_key(rules: Rules, start: str, end: str) -> list[str] | None:
    """The ladder that hints alone would climb."""
    for attempt in familiar_first(rules):
        key = [start]
        while (found := ladders.hint(attempt, key, end)).word and found.back_to is None:
            key.append(found.word)
        if rules.identity(key[-1]) == rules.identity(end) and may_offer(rules, *key):
            return key
    return None


def _new_id() -> str:
    return secrets.token_hex(8)
