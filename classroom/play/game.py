"""A free game. The browser holds it, signed, so that the server need remember nothing."""

from dataclasses import asdict, dataclass, field, replace
from datetime import date

from django.core import signing
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_noop

from classroom.errors import Conflict
from classroom.models import PlayRecord, Pupil, Viewer
from classroom.play.words import open_rules
from ladders import Message, Rules

MODES = ("daily", "random", "classic", "challenge")
# In these the player picks the pair, which could be that of a test.
CHOSEN_PAIR = ("classic", "challenge")
GUEST = "guest"
NEW = "new"
_SALT = "laddergram.play.1"  # browsers hold old games: a new field of Game needs a default

Status = PlayRecord.Status


class StaleGame(Conflict):
    """A game that belongs to another player or another server."""

    def __init__(self) -> None:
        super().__init__(Message(gettext_noop("This game cannot go on. Start it again.")))


@dataclass(frozen=True)
class Game:
    """The state of one game. `key` is the ladder that is shown at the end."""

    id: str
    player: str
    mode: str
    lexicon: str
    key: list[str]
    par: int
    ladder: list[str]
    day: date | None = None
    keep_accents: bool = False
    avoid: list[str] = field(default_factory=list)  # the challenge's own, besides the class's
    hints: int = 0
    status: str = NEW  # then a PlayRecord.Status
    hint_detour: int = 0  # the longest that a hint has led onto; those steps cost no mark
    lower: list[str] = field(default_factory=list)  # built upward from the end, until they meet

    @property
    def start(self) -> str:
        return self.key[0]

    @property
    def end(self) -> str:
        return self.key[-1]

    @property
    def steps(self) -> int:
        return len(self.ladder) - 1

    @property
    def over(self) -> bool:
        return self.status not in (NEW, Status.STARTED)


def player_id(user: Viewer) -> str:
    """An id that keeps apart the games of pupils who share a tablet, and names none of them."""
    if not isinstance(user, Pupil):
        return GUEST
    identity = f"{user.pk} {user.created_at.timestamp()}"
    return salted_hmac("player", identity, algorithm="sha256").hexdigest()[:16]


def game_rules(game: Game, user: Viewer) -> Rules:
    """The rules of a game. Its key stays playable, whatever is since unlisted or avoided."""
    rules = open_rules(user, game.lexicon, keep_accents=game.keep_accents)
    if any(map(rules.is_blocked, game.key + game.ladder + game.lower)):
        raise StaleGame
    in_key = set(map(rules.identity, game.key))
    avoid = {word for word in (*rules.avoid, *game.avoid) if rules.identity(word) not in in_key}
    return replace(rules, avoid=avoid, allowed={*rules.allowed, *game.key})


def seal(game: Game) -> str:
    """The game as signed text, for the browser to hold."""
    fields = {**asdict(game), "day": game.day and game.day.isoformat()}
    return signing.dumps(fields, salt=_SALT, compress=True)


def unseal(sealed: str, user: Viewer) -> Game:
    """The game in a text from `seal`, if it is this player's."""
    try:
        fields = signing.loads(sealed, salt=_SALT)
    except signing.BadSignature as error:
        raise StaleGame from error
    if fields["player"] != player_id(user):
        raise StaleGame
    return Game(**{**fields, "day": fields["day"] and date.fromisoformat(fields["day"])})
