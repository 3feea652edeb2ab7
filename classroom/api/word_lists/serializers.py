"""What the endpoints for word lists and clues take and give."""

from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from classroom.api.assignments.serializers import tidy_words, word_field
from classroom.assignments import clues, word_lists
from classroom.models import Clue, WordList
from ladders.imports.word_lists import MAX_BYTES


class LeftOutEntrySerializer(serializers.Serializer[Any]):
    entry = serializers.CharField(allow_blank=True)
    reason = serializers.CharField()
    why = serializers.CharField()


class WordListSerializer(serializers.ModelSerializer[WordList]):
    class Meta:
        model = WordList
        fields = ("id", "name", "language", "word_count", "offered_to_all", "created_at")


class WordListReportSerializer(WordListSerializer):
    left_out_counts = serializers.DictField(
        child=serializers.IntegerField(), source="left_out.counts", default=dict
    )
    left_out = serializers.SerializerMethodField(help_text="The first 200, for the list's owner.")
    blocked = serializers.IntegerField(source="left_out.blocked", default=0)

    class Meta(WordListSerializer.Meta):
        fields = (*WordListSerializer.Meta.fields, "left_out_counts", "left_out", "blocked")  # type: ignore[assignment]

    @extend_schema_field(LeftOutEntrySerializer(many=True))
    def get_left_out(self, word_list: WordList) -> list[dict[str, str]]:
        return word_lists.left_out_entries(self.context["request"].user, word_list)


class NewWordListSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=100)
    language = serializers.ChoiceField(settings.LANGUAGES, default="en")
    text = serializers.CharField(max_length=MAX_BYTES, required=False)
    file = serializers.FileField(required=False, help_text="Text, CSV or xlsx, instead of `text`.")


class WordListOfferSerializer(serializers.Serializer[Any]):
    offered_to_all = serializers.BooleanField()


class ClueSerializer(serializers.Serializer[Clue]):
    id = serializers.IntegerField(read_only=True)
    language = serializers.ChoiceField(settings.LANGUAGES)
    word = word_field()
    text = serializers.CharField(max_length=clues.MAX_CLUE_LENGTH)

    def validate_word(self, word: str) -> str:
        words = tidy_words([word])
        if len(words) != 1:
            raise serializers.ValidationError(_("Give one word."))
        return words[0]
