"""The shapes of phonics schemes and teachers' own sequences."""

from typing import Any

from rest_framework import serializers

from classroom.models import PhonicsSequence
from ladders.imports.sequences import MAX_CHARACTERS


class LessonSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(help_text="What `lesson` takes, in an assignment or a class.")
    title = serializers.CharField()
    graphemes = serializers.ListField(child=serializers.CharField(), help_text="All taught so far.")
    focus = serializers.ListField(
        child=serializers.CharField(), source="subject", help_text="Today's graphemes."
    )
    blends = serializers.BooleanField(
        allow_null=True, help_text="Whether they have been taught. Null if the scheme does not say."
    )


class SchemeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    title = serializers.CharField()
    language = serializers.CharField()
    order_from = serializers.CharField(
        allow_blank=True, help_text="The source of the order, which does not endorse Laddergram."
    )
    lessons = LessonSerializer(many=True)


class SequenceSerializer(serializers.ModelSerializer[PhonicsSequence]):
    text = serializers.CharField(
        max_length=MAX_CHARACTERS, trim_whitespace=False, help_text="A lesson to a line."
    )
    scheme = serializers.CharField(
        source="scheme_name", read_only=True, help_text="Its name among the schemes."
    )

    class Meta:
        model = PhonicsSequence
        fields = ("id", "name", "language", "text", "scheme", "owner", "created_at")
        read_only_fields = ("owner",)
