"""What a pupil's browser calls."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from classroom.answers import log
from classroom.answers.pupil_board import board_of
from classroom.answers.work import work_of
from classroom.api.base import IsPupil, pupil_of
from classroom.api.board import BoardSerializer
from classroom.models import Assignment, Entry, ForwardedTicket, Puzzle, Submission
from classroom.models.assignments import AssignmentQuerySet
from ladders.phonics import english

MAX_EVENTS = 100


class PupilEventSerializer(serializers.Serializer[Any]):
    id = serializers.SlugField(max_length=40, help_text="Sending an id again changes nothing.")
    action = serializers.ChoiceField(["word", "back", "hint", "hand_in"])
    word = serializers.CharField(max_length=200, required=False, allow_blank=True)
    boxes = serializers.ListField(
        child=serializers.CharField(max_length=4),
        max_length=15,
        required=False,
        help_text="The word as graphemes, in place of `word`.",
    )
    position = serializers.IntegerField(min_value=0, max_value=1000, required=False)
    follows = serializers.CharField(
        max_length=40,
        required=False,
        allow_blank=True,
        help_text="The board's `last_id`, or the id of the event sent before this one.",
    )
    typed_at = serializers.DateTimeField(required=False)
    withdrawn = serializers.BooleanField(
        required=False, help_text="Set the event aside, unless it has been stored already."
    )


class PupilEventsSerializer(serializers.Serializer[Any]):
    events = serializers.ListField(child=PupilEventSerializer(), max_length=MAX_EVENTS)


class OutboxSerializer(PupilEventsSerializer):
    ticket = serializers.SlugField(max_length=32)


class ReceiptSerializer(serializers.Serializer[Any]):
    stored = serializers.ListField(child=serializers.CharField())
    gone = serializers.BooleanField(help_text="The ladder was erased: stop sending its words.")


class PupilsBoardSerializer(BoardSerializer):
    submission = serializers.IntegerField()
    revision = serializers.IntegerField()
    last_id = serializers.CharField(allow_blank=True)


class MyPieceSerializer(serializers.Serializer[Any]):
    puzzle = serializers.IntegerField(source="puzzle.pk")
    position = serializers.IntegerField(source="puzzle.position")
    finished = serializers.BooleanField()


class MyWorkSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="assignment.pk")
    title = serializers.CharField(source="assignment.title")
    note = serializers.CharField(source="assignment.note", allow_blank=True)
    kind = serializers.CharField(source="assignment.kind")
    mode = serializers.CharField(source="assignment.mode")
    due_at = serializers.DateTimeField(source="assignment.due_at", allow_null=True)
    ladders = MyPieceSerializer(source="listed_pieces", many=True)
    is_being_dealt = serializers.BooleanField(
        help_text="Own ladders are still being made: ask again in a second or two."
    )


# Building a serializer's fields costs more than marking a rung; validating changes none of them.
_events, _outbox = PupilEventsSerializer(), OutboxSerializer()


def _append(submission: Submission, sent: list[dict[str, Any]]) -> tuple[Submission, list[Entry]]:
    events = [
        log.Event(
            id=event["id"],
            kind=event["action"],
            word=english.spell(event["boxes"]) if "boxes" in event else event.get("word", ""),
            position=event.get("position"),
            follows=event.get("follows"),
            typed_at=event.get("typed_at"),
            withdrawn=event.get("withdrawn", False),
        )
        for event in sent
    ]
    try:
        return log.append(submission, events)
    except Submission.DoesNotExist:  # erased meanwhile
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
    serializer_class = MyWorkSerializer
    queryset = Assignment.objects.none()

    def get_queryset(self) -> AssignmentQuerySet:
        return Assignment.objects.visible_to(self.request.user)

    def paginate_queryset(self, queryset: Any) -> Any:
        return work_of(pupil_of(self.request), list(super().paginate_queryset(queryset) or []))


class OpenPuzzle(APIView):
    permission_classes = [IsPupil]

    @extend_schema(request=None, responses=PupilsBoardSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Start a ladder, or come back to it."""
        pupil = pupil_of(request)
        puzzle = log.pupils_puzzle(pupil, pk)
        if puzzle is None:
            raise exceptions.NotFound
        try:
            return Response(board_of(log.open_submission(puzzle, pupil), pupil))
        except Puzzle.DoesNotExist:
            raise exceptions.NotFound from None


class MyEvents(APIView):
    permission_classes = [IsPupil]

    @extend_schema(request=PupilEventsSerializer, responses=PupilsBoardSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Add words, undos, hints or the hand-in. A 200 means that all of them are stored."""
        pupil = pupil_of(request)
        submission = log.pupils_submission(pupil, pk)
        if submission is None:
            raise exceptions.NotFound
        submission, entries = _append(submission, _events.run_validation(request.data)["events"])
        return Response(board_of(submission, pupil, entries))


class Outbox(APIView):
    authentication_classes = []
    permission_classes = []

    @extend_schema(request=OutboxSerializer, responses=ReceiptSerializer)
    def post(self, request: Request) -> Response:
        """Deliver events that waited in a browser, whoever is signed in now.

        The ticket comes with the ladder's page. It can add to that one ladder, and read nothing.
        """
        sent = _outbox.run_validation(request.data)
        submission = log.with_task().filter(ticket=sent["ticket"]).first()
        events = sent["events"]
        if submission is None:
            submission, events = _forwarded(sent["ticket"], events)
        entries = _append(submission, events)[1] if submission else []
        return Response({"stored": [entry.client_id for entry in entries], "gone": not submission})


urlpatterns = [
    path("my/assignments/", MyAssignments.as_view(), name="api-my-assignments"),
    path("my/puzzles/<int:pk>/open/", OpenPuzzle.as_view(), name="api-my-puzzle-open"),
    path("my/submissions/<int:pk>/events/", MyEvents.as_view(), name="api-my-events"),
    path("outbox/", Outbox.as_view(), name="api-outbox"),
]
