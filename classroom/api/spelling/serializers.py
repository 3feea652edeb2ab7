"""The shapes of built-in spelling lists, missed words and the words that come back."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.serializers import BooleanField, CharField, IntegerField, ListField

from classroom.reports.misspellings import MissedWord


class SpellingListSerializer(serializers.Serializer[Any]):
    name = CharField()
    title = CharField(source="label")
    statutory = BooleanField()
    words = ListField(child=CharField())
    next_words = ListField(
        child=CharField(), help_text="Of a statutory list, the next that this class has not had."
    )


class MisspellingSerializer(serializers.Serializer[Any]):
    spelling = CharField()
    times = IntegerField()


class MissedWordSerializer(serializers.Serializer[Any]):
    word = CharField()
    asked = IntegerField(help_text="How many pupils came to it.")
    pupils = ListField(
        child=IntegerField(), source="pupil_ids", help_text="Not right at their first try."
    )
    spellings = serializers.SerializerMethodField(help_text="The commonest, but no rude one.")

    @extend_schema_field(MisspellingSerializer(many=True))
    def get_spellings(self, missed: MissedWord) -> list[dict[str, object]]:
        return [{"spelling": spelling, "times": times} for spelling, times in missed.spellings]


class ReturningWordsSerializer(serializers.Serializer[Any]):
    pupil = IntegerField()
    words = ListField(child=CharField())
    settled = BooleanField(help_text="Until it is, these follow the pupil's latest work.")


class SpellingSetSerializer(serializers.Serializer[Any]):
    dictated = ListField(child=CharField(), help_text="The words of its hear-and-spell lists.")
    unknown = ListField(child=CharField(), help_text="Those of them that may be slips in typing.")
    returning = ReturningWordsSerializer(many=True, help_text="Missed in earlier sets.")
    missed = MissedWordSerializer(many=True, help_text="Missed in this set.")
