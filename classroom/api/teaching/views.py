"""Teaching from the front. Nothing is stored, and no pupil gets in."""

from django.utils import translation
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from classroom.api.base import validate
from classroom.api.permissions import IsTeacher, teacher_of
from classroom.api.play.views import OpenView
from classroom.api.teaching import serializers as shapes
from classroom.models import Pupil
from classroom.teaching.calls import mark_call
from classroom.teaching.ladder_sets import stored_set, unseal
from classroom.teaching.reveals import taught_set
from classroom.teaching.today import todays_set
from classroom.web.lookups import assignment_or_404, class_or_404


class TaughtAssignment(APIView):
    permission_classes = [IsTeacher]

    @extend_schema(responses=shapes.TaughtSetSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """An assignment's ladders, each rung as it is before and after it is revealed."""
        return Response(taught_set(stored_set(assignment_or_404(teacher_of(request), pk))))


class Today(APIView):
    permission_classes = [IsTeacher]

    @extend_schema(responses=shapes.TaughtSetSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The ladders that the class is taught today."""
        teacher = teacher_of(request)
        return Response(taught_set(todays_set(teacher, class_or_404(teacher, pk))))


class Calls(OpenView):
    @extend_schema(
        request=shapes.CallSerializer,
        responses={
            200: shapes.MarkedCallSerializer,
            409: OpenApiResponse(description="The words do not fit this ladder: fetch it again."),
        },
    )
    def post(self, request: Request) -> Response:
        """Mark a word that the class calls out."""
        if isinstance(self.user, Pupil):
            raise NotFound
        call = validate(shapes.CallSerializer, request.data)
        ladder_set = unseal(call["ladder"], self.user)
        with translation.override(ladder_set.language):
            return Response(mark_call(ladder_set, call["revealed"], call["word"]))
