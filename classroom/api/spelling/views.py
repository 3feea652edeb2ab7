"""Endpoints for what only spelling sets have."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from classroom.api.permissions import teacher_of
from classroom.api.spelling import serializers as shapes
from classroom.assignments.locks import teachers_puzzles
from classroom.assignments.rules import rules_of
from classroom.assignments.spelling_lists import offered_lists
from classroom.assignments.spelling_overview import spelling_overview
from classroom.models import SchoolClass
from classroom.reports.misspellings import missed_words_in
from classroom.web.lookups import assignment_or_404, class_or_404


class SpellingLists(generics.ListAPIView[SchoolClass]):
    """The built-in lists of the class's language. Send their words as a new set's `words`."""

    queryset = SchoolClass.objects.none()
    serializer_class = shapes.SpellingListSerializer

    def get_queryset(self) -> Any:
        school_class = class_or_404(teacher_of(self.request), self.kwargs["pk"])
        return offered_lists(school_class.lexicon, school_class)


class SpellingSet(APIView):
    @extend_schema(responses=shapes.SpellingSetSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The words that are dictated, come back and were missed. Other kinds have none."""
        assignment = assignment_or_404(teacher_of(request), pk)
        puzzles = list(teachers_puzzles(assignment))
        overview = spelling_overview(assignment, rules_of(assignment), puzzles)
        missed = missed_words_in(assignment.submissions.all())
        return Response(shapes.SpellingSetSerializer({**vars(overview), "missed": missed}).data)
