"""The shapes of the library's ladders."""

from typing import Any

from rest_framework import serializers
from rest_framework.serializers import CharField, ChoiceField, DictField, IntegerField, ListField

from classroom.library.entries import MAX_SEARCH
from ladders import LEXICONS
from ladders.library import AGE_BANDS, SEASONS, TOPICS


class LibrarySearchSerializer(serializers.Serializer[Any]):
    ages = ChoiceField(AGE_BANDS, required=False)
    topic = ChoiceField(TOPICS, required=False)
    season = ChoiceField(SEASONS, required=False)
    pattern = CharField(max_length=MAX_SEARCH, required=False, help_text="A key of `patterns`.")
    text = CharField(max_length=MAX_SEARCH, required=False, help_text="Words of a title or key.")
    lexicon = ChoiceField(LEXICONS, default="en")


class LibraryLadderSerializer(serializers.Serializer[Any]):
    slug = CharField(source="ladder.slug")
    lexicon = CharField()
    title = CharField(source="ladder.title")
    topic = CharField(source="ladder.topic")
    season = CharField(source="ladder.season", allow_blank=True)
    ages = CharField(source="ladder.ages")
    start = CharField(source="ladder.start")
    end = CharField(source="ladder.end")
    par = IntegerField(source="ladder.par")
    key = ListField(child=CharField(), source="ladder.key")
    clues = ListField(child=CharField(), source="ladder.clues")
    patterns = DictField(
        child=ListField(child=CharField()), help_text="Each spelling pattern, with its words."
    )


class ClassLibraryLadderSerializer(LibraryLadderSerializer):
    had = serializers.SerializerMethodField(help_text="It is in one of the class's assignments.")

    def get_had(self, entry: Any) -> bool:
        return entry.ends in self.context["had"]


class ClassLibrarySearchSerializer(LibrarySearchSerializer):
    lexicon = ChoiceField(LEXICONS, required=False, help_text="The class's, unless given.")


class LibraryDraftSerializer(serializers.Serializer[Any]):
    slug = CharField(max_length=MAX_SEARCH)
    lexicon = ChoiceField(LEXICONS, required=False, help_text="The class's, unless given.")
