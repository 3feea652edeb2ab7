"""The ladder board's shape, for the schema. `classroom.display.board` builds the data itself."""

from typing import Any

from rest_framework import serializers


class TileSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(allow_blank=True)
    changed = serializers.BooleanField()
    nonsense = serializers.BooleanField(required=False, help_text="Part of a made-up word.")
    silent = serializers.BooleanField(required=False, help_text="Written but not heard.")
    wide = serializers.BooleanField(
        required=False, help_text="A ß, œ or æ that counts as two letters, and fills two boxes."
    )
    wrong = serializers.BooleanField(required=False, help_text="In `tried`: a box to mend.")


class ReadingSerializer(serializers.Serializer[Any]):
    tiles = TileSerializer(many=True)
    choices = serializers.ListField(
        child=serializers.CharField(), help_text="Speak these, and send the one that is picked."
    )


class RungSerializer(serializers.Serializer[Any]):
    word = serializers.CharField(allow_blank=True, help_text="Empty while the rung waits for one.")
    tiles = TileSerializer(many=True)
    note = serializers.CharField(required=False, allow_blank=True)
    faulty = serializers.BooleanField(required=False)
    clue = serializers.CharField(required=False, allow_blank=True)
    picture = serializers.CharField(required=False, help_text="The address of an SVG: the clue.")
    given = serializers.BooleanField(required=False)
    offered = serializers.ListField(child=serializers.CharField(), required=False)
    carried = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        help_text="The boxes of the word above, to start from: as many as `tiles`, ± 1.",
    )
    tried = TileSerializer(
        many=True, required=False, help_text="In practice: the last try, in this rung's boxes."
    )
    speak = serializers.CharField(required=False)
    read = ReadingSerializer(required=False, help_text="On the next rung, if it is to be read.")
    earliest = serializers.IntegerField(
        required=False, help_text="Of a goal that is also the start: the fewest steps to it."
    )


class BoardVerdictSerializer(serializers.Serializer[Any]):
    tone = serializers.CharField(help_text="success, error or info")
    text = serializers.CharField()
    word = serializers.CharField(required=False, allow_blank=True)
    position = serializers.IntegerField(required=False, help_text="The rung of a refused word.")
    upward = serializers.BooleanField(required=False, help_text="Refused on the lower part.")


class BoardFigureSerializer(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    value = serializers.CharField()


class BoardResultSerializer(serializers.Serializer[Any]):
    solved = serializers.BooleanField()
    headline = serializers.CharField()
    figures = BoardFigureSerializer(many=True)
    note = serializers.CharField(allow_blank=True)


class LowerPartSerializer(serializers.Serializer[Any]):
    rungs = RungSerializer(many=True, help_text="From the end word upward.")
    next = RungSerializer(allow_null=True)


class BoardSerializer(serializers.Serializer[Any]):
    rungs = RungSerializer(many=True)
    next = RungSerializer(allow_null=True)
    goal = RungSerializer(allow_null=True)
    lower = LowerPartSerializer(required=False, help_text="While a ladder with two ends has a gap.")
    verdict = BoardVerdictSerializer(allow_null=True)
    result = BoardResultSerializer(allow_null=True)
    key = RungSerializer(many=True, allow_null=True)
