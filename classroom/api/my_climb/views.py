"""My climb."""

from drf_spectacular.utils import extend_schema
from rest_framework import exceptions
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from classroom.api.answers.serializers import PupilEventsSerializer, PupilsBoardSerializer
from classroom.api.answers.views import append_to_climb
from classroom.api.base import validate
from classroom.api.my_climb import serializers as shapes
from classroom.api.permissions import IsPupil, IsTeacher, pupil_of, teacher_of
from classroom.models import ClimbLadder
from classroom.my_climb import log
from classroom.my_climb.access import require_open
from classroom.my_climb.next_ladder import next_ladder
from classroom.my_climb.path import Path
from classroom.my_climb.progress import progress_of
from classroom.web.lookups import class_or_404


class MyClimb(APIView):
    permission_classes = [IsPupil]

    @extend_schema(responses=shapes.ClimbPathSerializer)
    def get(self, request: Request) -> Response:
        """The signed-in pupil's path and shelf. 403 during a test, or if it is switched off."""
        require_open(pupil_of(request))
        path = Path.of(pupil_of(request))
        shelf = [{**treasure._asdict(), "count": count} for treasure, count in path.shelf]
        figures = {"steps": path.steps, "land": path.land, "ladders_to_go": path.ladders_to_go}
        return Response({**figures, "shelf": shelf})


class NextLadder(APIView):
    permission_classes = [IsPupil]

    @extend_schema(request=shapes.ClimbDeviceSerializer, responses=shapes.ClimbLadderSerializer)
    def post(self, request: Request) -> Response:
        """The ladder of My climb that the pupil is on, else a new one."""
        require_open(pupil_of(request))
        no_voice = validate(shapes.ClimbDeviceSerializer, request.data)["no_voice"]
        ladder = next_ladder(pupil_of(request), no_voice)
        about = {"kind": ladder.options["kind"], "is_second_try": ladder.is_second_try}
        return Response({"id": ladder.pk, **about, "board": log.board_of(ladder)})


class ClimbEvents(APIView):
    permission_classes = [IsPupil]

    @extend_schema(request=PupilEventsSerializer, responses=PupilsBoardSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Add words, undos, hints or the hand-in. A 200 means that all of them are stored."""
        pupil = pupil_of(request)
        ladder = get_object_or_404(pupil.climb_ladders, pk=pk)
        require_open(pupil)
        if ladder.status == ClimbLadder.Status.WITHDRAWN:
            raise exceptions.NotFound
        sent = validate(PupilEventsSerializer, request.data)["events"]
        entries = append_to_climb(ladder, sent)
        return Response(log.board_of(ladder, entries))


class ClassClimb(APIView):
    permission_classes = [IsTeacher]

    @extend_schema(responses=shapes.ClimbProgressSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """How far each pupil who has finished a ladder of My climb has come."""
        progress = progress_of(class_or_404(teacher_of(request), pk))
        return Response(shapes.ClimbProgressSerializer(progress, many=True).data)
