"""Teachers' own word lists and clues."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from classroom.api.base import TeacherViewSet, validate
from classroom.api.word_lists import serializers as shapes
from classroom.assignments import clues, word_lists
from classroom.models import Clue, WordList


@extend_schema(tags=["word lists"])
class WordLists(mixins.ListModelMixin, TeacherViewSet[WordList]):
    queryset = WordList.objects.none()
    parser_classes = (JSONParser, MultiPartParser)

    def get_serializer_class(self) -> type[shapes.WordListSerializer]:
        return (
            shapes.WordListSerializer if self.action == "list" else shapes.WordListReportSerializer
        )

    def get_queryset(self) -> QuerySet[WordList]:
        return WordList.objects.visible_to(self.request.user)

    @extend_schema(
        request=shapes.NewWordListSerializer, responses={201: shapes.WordListReportSerializer}
    )
    def create(self, request: Request) -> Response:
        data = validate(shapes.NewWordListSerializer, request.data)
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

    @extend_schema(request=shapes.WordListOfferSerializer)
    def offer(self, request: Request, pk: int) -> Response:
        """For an administrator: offer the list to all teachers, or stop offering it."""
        word_list = self.get_object()
        if not self.teacher.is_admin:
            raise Http404
        word_list.offered_to_all = validate(shapes.WordListOfferSerializer, request.data)[
            "offered_to_all"
        ]
        word_list.save(update_fields=["offered_to_all"])
        return Response(self.get_serializer(word_list).data)

    @extend_schema(responses={(200, "text/plain"): OpenApiTypes.STR})
    def words(self, request: Request, pk: int) -> HttpResponse:
        """The words, one a line."""
        text = f"{self.get_object().words}\n"
        return HttpResponse(text, content_type="text/plain; charset=utf-8")

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force or self.action == "words")


@extend_schema(tags=["word lists"])
class Clues(mixins.ListModelMixin, mixins.DestroyModelMixin, TeacherViewSet[Clue]):
    """The clues that new clue ladders take before the built-in ones."""

    queryset = Clue.objects.none()
    serializer_class = shapes.ClueSerializer

    def get_queryset(self) -> QuerySet[Clue]:
        return Clue.objects.visible_to(self.request.user)

    def create(self, request: Request) -> Response:
        """Keep a clue, in place of any earlier one for the word."""
        clue = clues.remember(self.teacher, **validate(shapes.ClueSerializer, request.data))
        return Response(shapes.ClueSerializer(clue).data, status.HTTP_201_CREATED)
