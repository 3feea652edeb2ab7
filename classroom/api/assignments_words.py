"""Teachers' own word lists and clues."""

from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers, status
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from classroom.api.assignments_serializers import tidy_words, word_field
from classroom.api.assignments_views import TeacherViewSet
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


@extend_schema(tags=["word lists"])
class WordLists(mixins.ListModelMixin, TeacherViewSet[WordList]):
    queryset = WordList.objects.none()
    parser_classes = (JSONParser, MultiPartParser)

    def get_serializer_class(self) -> type[WordListSerializer]:
        return WordListSerializer if self.action == "list" else WordListReportSerializer

    def get_queryset(self) -> QuerySet[WordList]:
        return WordList.objects.visible_to(self.request.user)

    @extend_schema(request=NewWordListSerializer, responses={201: WordListReportSerializer})
    def create(self, request: Request) -> Response:
        data = self.read(NewWordListSerializer)
        content = word_lists.pasted_or_uploaded(data.get("text", ""), data.get("file"))
        made = word_lists.import_word_list(self.teacher, data["name"], data["language"], content)
        return Response(self.get_serializer(made).data, status.HTTP_201_CREATED)

    def retrieve(self, request: Request, pk: int) -> Response:
        return Response(self.get_serializer(self.get_object()).data)

    def destroy(self, request: Request, pk: int) -> Response:
        """Assignments that use it go on working."""
        word_list = self.get_object()
        if not word_lists.may_manage(self.teacher, word_list):
            raise Http404
        word_lists.delete_word_list(word_list)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=WordListOfferSerializer)
    def offer(self, request: Request, pk: int) -> Response:
        """For an administrator: offer the list to all teachers, or stop offering it."""
        word_list = self.get_object()
        if not self.teacher.is_admin:
            raise Http404
        word_list.offered_to_all = self.read(WordListOfferSerializer)["offered_to_all"]
        word_list.save(update_fields=["offered_to_all"])
        return Response(self.get_serializer(word_list).data)

    @extend_schema(responses={(200, "text/plain"): OpenApiTypes.STR})
    def words(self, request: Request, pk: int) -> HttpResponse:
        """The words, one a line."""
        text = f"{self.get_object().words}\n"
        return HttpResponse(text, content_type="text/plain; charset=utf-8")

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force or self.action == "words")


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


@extend_schema(tags=["word lists"])
class Clues(mixins.ListModelMixin, mixins.DestroyModelMixin, TeacherViewSet[Clue]):
    """The clues that new clue ladders take before the built-in ones."""

    queryset = Clue.objects.none()
    serializer_class = ClueSerializer

    def get_queryset(self) -> QuerySet[Clue]:
        return Clue.objects.visible_to(self.request.user)

    def create(self, request: Request) -> Response:
        """Keep a clue, in place of any earlier one for the word."""
        clue = clues.remember(self.teacher, **self.read(ClueSerializer))
        return Response(ClueSerializer(clue).data, status.HTTP_201_CREATED)
