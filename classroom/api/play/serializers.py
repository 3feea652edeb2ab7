"""The requests and answers of free play and the open tools."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from classroom.api.board_serializers import BoardFigureSerializer, BoardSerializer
from classroom.play import tools
from classroom.play.game import MODES
from classroom.play.moves import ACTIONS
from classroom.play.new_games import RANDOM_LENGTHS
from classroom.play.stats import PlayTally
from ladders import DIFFICULTIES, LEXICONS, MAX_LETTERS, MIN_LETTERS

MAX_SEALED_GAME = 20_000


def _word(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=tools.MAX_TYPED_LETTERS, **options)


def _words() -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField())


def _avoided(**options: Any) -> serializers.ListField:
    return serializers.ListField(
        child=_word(), max_length=tools.MAX_AVOIDED_WORDS, default=list, **options
    )


def _count() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=10**9, default=0)


def _require(data: dict[str, Any], *names: str) -> None:
    if missing := [name for name in names if data.get(name) in (None, "")]:
        raise serializers.ValidationError(
            {name: [_("This field is required.")] for name in missing}
        )


class PlayTallySerializer(serializers.Serializer[Any]):
    """A guest's stats. The server stores none: send back the last that it returned."""

    version = serializers.IntegerField(min_value=1, max_value=1000, default=1)
    played = _count()
    solved = _count()
    at_par = _count()
    streak = _count()
    best_streak = _count()
    last_day = serializers.DateField(allow_null=True, default=None)

    def validate(self, attrs: dict[str, Any]) -> PlayTally:
        return PlayTally(**attrs)


class InLexiconSerializer(serializers.Serializer[Any]):
    lexicon = serializers.ChoiceField(LEXICONS, default="en")


class NewGameSerializer(InLexiconSerializer):
    mode = serializers.ChoiceField(MODES)
    day = serializers.DateField(required=False, help_text="daily: the player's local date.")
    length = serializers.IntegerField(
        min_value=RANDOM_LENGTHS[0], max_value=RANDOM_LENGTHS[-1], default=4, help_text="random"
    )
    difficulty = serializers.ChoiceField(list(DIFFICULTIES), default="easy", help_text="random")
    start = _word(required=False, help_text="classic, challenge")
    end = _word(required=False, help_text="classic, challenge")
    keep_accents = serializers.BooleanField(default=False, help_text="challenge")
    avoid = _avoided(help_text="challenge")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        _require(attrs, *{"daily": ["day"], "random": []}.get(attrs["mode"], ["start", "end"]))
        return attrs


class PlayMoveSerializer(serializers.Serializer[Any]):
    game = serializers.CharField(max_length=MAX_SEALED_GAME, help_text="From the last answer.")
    action = serializers.ChoiceField(ACTIONS, help_text="`look` changes nothing.")
    word = serializers.CharField(
        max_length=200, default="", allow_blank=True, help_text="To try, or to go back to."
    )
    position = serializers.IntegerField(
        min_value=0,
        max_value=1000,
        required=False,
        help_text="To go back to. With neither this nor `word`, `back` undoes one word.",
    )
    upward = serializers.BooleanField(
        required=False, help_text="At the board's `lower` part, where the end word is position 0."
    )
    tally = PlayTallySerializer(required=False, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["action"] == "word":
            _require(attrs, "word")
        return attrs


class PlayTurnSerializer(serializers.Serializer[Any]):
    game = serializers.CharField(help_text="The ladder so far, signed. Send it with the next move.")
    start = serializers.CharField()
    end = serializers.CharField()
    par = serializers.IntegerField()
    started = serializers.BooleanField()
    given_up = serializers.BooleanField()
    task = serializers.CharField()
    share = serializers.CharField(allow_blank=True, help_text="A climbed daily ladder's result.")
    board = BoardSerializer()
    tally = PlayTallySerializer(allow_null=True, help_text="Null for a pupil.")


class PlayStatsQuestionSerializer(serializers.Serializer[Any]):
    today = serializers.DateField(help_text="The player's local date.")
    tally = PlayTallySerializer(required=False, allow_null=True)


class PlayStatsSerializer(serializers.Serializer[Any]):
    tally = PlayTallySerializer()
    figures = BoardFigureSerializer(many=True)


class OpenPuzzleSerializer(serializers.Serializer[Any]):
    start = serializers.CharField()
    end = serializers.CharField()
    par = serializers.IntegerField()
    key = _words()


class OpenPuzzlesSerializer(serializers.Serializer[Any]):
    puzzles = OpenPuzzleSerializer(many=True)


class ToolQuestionSerializer(InLexiconSerializer):
    common_only = serializers.BooleanField(default=True)
    keep_accents = serializers.BooleanField(default=False)


class SolverQuestionSerializer(ToolQuestionSerializer):
    start = _word()
    end = _word()
    avoid = _avoided()


class SolverAnswerSerializer(serializers.Serializer[Any]):
    start = serializers.CharField()
    end = serializers.CharField()
    steps = serializers.IntegerField(allow_null=True)
    count = serializers.IntegerField(help_text="Of shortest ladders, listed or not.")
    distance = serializers.IntegerField(help_text="How many letters differ.")
    detours = serializers.IntegerField()
    ladders = serializers.ListField(child=_words())
    reason = serializers.CharField(allow_null=True, help_text="aloof, island or avoided")
    wider_level = serializers.CharField(allow_null=True)
    notes = _words()
    playable = serializers.BooleanField()


class CheckerQuestionSerializer(ToolQuestionSerializer):
    common_only = serializers.BooleanField(default=False)
    ladder = serializers.CharField(max_length=tools.MAX_CHECKED_CHARACTERS)


class CheckerWordSerializer(serializers.Serializer[Any]):
    word = serializers.CharField(help_text="A blocked word comes back as dots.")
    faults = _words()
    changed = serializers.ListField(child=serializers.IntegerField())
    note = serializers.CharField(allow_blank=True)


class CheckerAnswerSerializer(serializers.Serializer[Any]):
    valid = serializers.BooleanField()
    steps = serializers.IntegerField()
    par = serializers.IntegerField(allow_null=True)
    marks = serializers.IntegerField()
    full_marks = serializers.IntegerField()
    words = CheckerWordSerializer(many=True)


class ExplorerQuestionSerializer(ToolQuestionSerializer):
    word = _word()


class ExplorerAnswerSerializer(serializers.Serializer[Any]):
    word = serializers.CharField()
    aloof = serializers.BooleanField(help_text="At the level asked for.")
    wider_level = serializers.CharField(allow_null=True, help_text="At which it is not aloof.")
    neighbours = _words()
    reachable = serializers.IntegerField()
    farthest_steps = serializers.IntegerField()
    farthest = _words()


class LongestQuestionSerializer(InLexiconSerializer):
    keep_accents = serializers.BooleanField(default=False)
    length = serializers.IntegerField(min_value=MIN_LETTERS, max_value=MAX_LETTERS)
