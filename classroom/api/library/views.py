"""The library. It holds keys, so no pupil gets in."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics, status
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from classroom.api.assignments.serializers import AssignmentSerializer
from classroom.api.base import validate
from classroom.api.library import serializers as shapes
from classroom.api.permissions import IsOpen, teacher_of
from classroom.assignments.library_drafts import class_rules, draft_from_library
from classroom.assignments.library_ladders import pairs_had
from classroom.library.entries import entry_or_404, search
from classroom.models import Pupil, SchoolClass
from classroom.web.lookups import class_or_404
from ladders.library import library_rules


@extend_schema(tags=["library"], parameters=[shapes.LibrarySearchSerializer])
class Library(generics.ListAPIView[Any]):
    """The themed clue ladders of one language."""

    queryset = SchoolClass.objects.none()
    permission_classes = [IsOpen]
    serializer_class = shapes.LibraryLadderSerializer

    def get_queryset(self) -> Any:
        user: object = self.request.user
        if isinstance(user, Pupil):
            raise NotFound
        asked = validate(shapes.LibrarySearchSerializer, self.request.query_params)
        return search(library_rules(asked.pop("lexicon")), **asked)


@extend_schema(tags=["library"])
class ClassLibrary(generics.GenericAPIView[Any]):
    queryset = SchoolClass.objects.none()
    serializer_class = shapes.ClassLibraryLadderSerializer

    @extend_schema(
        parameters=[shapes.ClassLibrarySearchSerializer],
        responses=shapes.ClassLibraryLadderSerializer(many=True),
    )
    def get(self, request: Request, pk: int) -> Response:
        """The library's ladders that hold no word which the class avoids."""
        school_class = class_or_404(teacher_of(request), pk)
        asked = validate(shapes.ClassLibrarySearchSerializer, request.query_params)
        entries: Any = search(class_rules(school_class, asked.pop("lexicon", "")), **asked)
        page, context = self.paginate_queryset(entries), {"had": pairs_had(school_class)}
        listed = shapes.ClassLibraryLadderSerializer(page, many=True, context=context)
        return self.get_paginated_response(listed.data)

    @extend_schema(request=shapes.LibraryDraftSerializer, responses={201: AssignmentSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Make a draft of one. It needs no job, so it can be assigned at once."""
        teacher = teacher_of(request)
        school_class = class_or_404(teacher, pk)
        given = validate(shapes.LibraryDraftSerializer, request.data)
        entry = entry_or_404(given.get("lexicon", school_class.lexicon), given["slug"])
        draft = draft_from_library(teacher, school_class, entry.ladder, {"lexicon": entry.lexicon})
        return Response(AssignmentSerializer(draft).data, status.HTTP_201_CREATED)
