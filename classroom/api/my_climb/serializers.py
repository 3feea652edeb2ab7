"""My climb, for the pupil and for her teacher."""

from typing import Any

from rest_framework import serializers

from classroom.api.answers.serializers import PupilsBoardSerializer
from ladders.languages import LANGUAGES


class TreasureSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    count = serializers.IntegerField(help_text="How often it has been found.")


class ClimbPathSerializer(serializers.Serializer[Any]):
    steps = serializers.IntegerField(help_text="The ladders climbed.")
    land = serializers.CharField()
    ladders_to_go = serializers.IntegerField(help_text="To the next treasure.")
    shelf = TreasureSerializer(many=True)


class ClimbDeviceSerializer(serializers.Serializer[Any]):
    no_voice = serializers.ListField(
        child=serializers.ChoiceField(LANGUAGES),
        max_length=len(LANGUAGES),
        default=list,
        help_text="The languages that the device cannot speak. No word in them is asked by ear.",
    )


class ClimbLadderSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    kind = serializers.CharField()
    is_second_try = serializers.BooleanField(help_text="It brings back something that she missed.")
    board = PupilsBoardSerializer()


class ClimbProgressSerializer(serializers.Serializer[Any]):
    pupil = serializers.IntegerField(source="pupil.pk")
    name = serializers.CharField()
    level = serializers.IntegerField(help_text="From 1 to 7. At 3, ladders are like the class's.")
    climbed = serializers.IntegerField()
    words_asked = serializers.IntegerField()
    words_right = serializers.IntegerField(help_text="At the first try.")
    last_climbed = serializers.DateTimeField()
