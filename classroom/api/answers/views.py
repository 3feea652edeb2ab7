"""What a pupil's browser calls."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, generics
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from classroom.answers import log, trial
from classroom.answers.events import Event
from classroom.answers.pupil_board import board_of
from classroom.answers.work import work_of
from classroom.api.answers import serializers as shapes
from classroom.api.base import validate
from classroom.api.permissions import IsPupil, IsTeacher, pupil_of, teacher_of
from classroom.assignments.missed_words import settle_returning_words
from classroom.models import Assignment, ClimbLadder, Entry, ForwardedTicket, Puzzle, Submission
from classroom.models.assignments import AssignmentQuerySet
from classroom.my_climb import log as climb_log

# Building a serializer's fields costs more than marking a rung; validating changes none of them.
_events, _outbox = shapes.PupilEventsSerializer(), shapes.OutboxSerializer()


def _append(submission: Submission, sent: list[dict[str, Any]]) -> tuple[Submission, list[Entry]]:
    try:
        return log.append(submission, [Event.of(fields) for fields in sent])
    except Submission.DoesNotExist:  # erased meanwhile
        raise exceptions.NotFound from None


def append_to_climb(ladder: ClimbLadder, sent: list[dict[str, Any]]) -> list[Entry]:
    try:
        return climb_log.append(ladder, [Event.of(fields) for fields in sent])
    except ClimbLadder.DoesNotExist:  # erased meanwhile
        raise exceptions.NotFound from None


def _forwarded(
    ticket: str, sent: list[dict[str, Any]]
) -> tuple[Submission | None, list[dict[str, Any]]]:
    """Where events go whose own submission was folded into another, and in what form."""
    forward = ForwardedTicket.objects.filter(ticket=ticket).first()
    if forward is None:
        return None, sent
    if not forward.same_ladder:
        sent = [{**event, "withdrawn": True} for event in sent]
    return log.with_task().filter(pk=forward.submission_id).first(), sent


class MyAssignments(generics.ListAPIView[Assignment]):
    """The signed-in pupil's assignments."""

    permission_classes = [IsPupil]
    serializer_class = shapes.MyWorkSerializer
    queryset = Assignment.objects.none()

    def get_queryset(self) -> AssignmentQuerySet:
        return Assignment.objects.visible_to(self.request.user)

    def paginate_queryset(self, queryset: Any) -> Any:
        return work_of(pupil_of(self.request), list(super().paginate_queryset(queryset) or []))


class OpenPuzzle(APIView):
    permission_classes = [IsPupil]

    @extend_schema(request=None, responses=shapes.PupilsBoardSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Start a ladder, or come back to it."""
        pupil = pupil_of(request)
        puzzle = log.pupils_puzzle(pupil, pk)
        if puzzle is None:
            raise exceptions.NotFound
        try:
            submission = log.open_submission(puzzle, pupil)
        except Puzzle.DoesNotExist:
            raise exceptions.NotFound from None
        settle_returning_words(submission.assignment, [pupil.pk])
        return Response(board_of(submission, pupil))


class MyEvents(APIView):
    permission_classes = [IsPupil]

    @extend_schema(request=shapes.PupilEventsSerializer, responses=shapes.PupilsBoardSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Add words, undos, hints or the hand-in. A 200 means that all of them are stored."""
        pupil = pupil_of(request)
        submission = log.pupils_submission(pupil, pk)
        if submission is None:
            raise exceptions.NotFound
        submission, entries = _append(submission, _events.run_validation(request.data)["events"])
        return Response(board_of(submission, pupil, entries))


class TryPuzzle(APIView):
    permission_classes = [IsTeacher]

    @extend_schema(request=shapes.TrialEventsSerializer, responses=shapes.TrialBoardSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Climb a ladder as a pupil would, and store nothing. 409 if it has been edited since."""
        puzzle = generics.get_object_or_404(trial.puzzles_to_try(teacher_of(request)), pk=pk)
        sent = validate(shapes.TrialEventsSerializer, request.data)
        events = [Event.of(fields) for fields in sent["events"]]
        return Response(trial.trial_board(puzzle, sent["carried"], events))


class Outbox(APIView):
    authentication_classes = []
    permission_classes = []

    @extend_schema(request=shapes.OutboxSerializer, responses=shapes.ReceiptSerializer)
    def post(self, request: Request) -> Response:
        """Deliver events that waited in a browser, whoever is signed in now.

        The ticket comes with the ladder's page. It can add to that one ladder, and read nothing.
        """
        sent = _outbox.run_validation(request.data)
        submission = log.with_task().filter(ticket=sent["ticket"]).first()
        events = sent["events"]
        if submission is None:
            if ladder := ClimbLadder.objects.filter(ticket=sent["ticket"]).first():
                stored = [entry.client_id for entry in append_to_climb(ladder, events)]
                return Response({"stored": stored, "gone": False})
            submission, events = _forwarded(sent["ticket"], events)
        entries = _append(submission, events)[1] if submission else []
        return Response({"stored": [entry.client_id for entry in entries], "gone": not submission})
