"""The shapes of a taught ladder. `classroom.teaching` builds the data itself."""

from typing import Any

from rest_framework import serializers

from classroom.answers.events import STORED_LETTERS
from classroom.api.board_serializers import BoardVerdictSerializer, RungSerializer, TileSerializer
from classroom.kinds.climb import MAX_LADDER_WORDS


class TaughtRungSerializer(RungSerializer):
    shown = serializers.CharField(allow_blank=True, help_text="The word with its capital.")
    asked = RungSerializer(required=False, help_text="The rung until it is revealed.")


class TaughtLadderSerializer(serializers.Serializer[Any]):
    ladder = serializers.CharField(help_text="Send this with each word that is called out.")
    rungs = TaughtRungSerializer(many=True)


class TaughtSetSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    kind = serializers.CharField()
    lexicon = serializers.CharField()
    ladders = TaughtLadderSerializer(many=True)


class CallSerializer(serializers.Serializer[Any]):
    ladder = serializers.CharField()
    revealed = serializers.ListField(
        child=serializers.CharField(max_length=STORED_LETTERS),
        max_length=MAX_LADDER_WORDS,
        default=list,
        help_text="The words that stand below the start word.",
    )
    word = serializers.CharField(max_length=STORED_LETTERS)


class MarkedCallSerializer(serializers.Serializer[Any]):
    verdict = BoardVerdictSerializer()
    tiles = TileSerializer(many=True, help_text="Of a word that was not taken, if it may be shown.")
    rungs = TaughtRungSerializer(
        many=True, allow_null=True, help_text="If it was taken: the ladder as it now goes."
    )
