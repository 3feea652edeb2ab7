"""Endpoints for seeing and marking answers, for reports and for the gradebook."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from classroom.api.base import AnyAccept, validate
from classroom.api.permissions import teacher_of
from classroom.api.reports import serializers as shapes
from classroom.assignments.follow_up import make_follow_up
from classroom.models import Assignment, Entry, Submission
from classroom.reports import lookups, marking, paper_sheets, progress
from classroom.reports.accepted_words import accept
from classroom.reports.gradebook import gradebook, gradebook_file
from classroom.reports.refusals import refused_words
from classroom.reports.routes import class_routes
from classroom.reports.standings import LadderWork, dealt_standings, live_standings
from classroom.web.lookups import (
    assignment_or_404,
    class_or_404,
    pupil_or_404,
    pupils_or_404,
    submission_or_404,
)
from classroom.web.spreadsheets import CONTENT_TYPES


def _assignment(request: Request, pk: int) -> Assignment:
    return assignment_or_404(teacher_of(request), pk)


def _answer_named(assignment: Assignment, sent: dict[str, Any]) -> LadderWork:
    everyone = dealt_standings(assignment)
    return lookups.answer_or_404(everyone, sent.pop("pupil"), sent.pop("position"))


def _shown(submission: Submission) -> Response:
    return Response(shapes.SubmissionSerializer(submission).data)


class Submissions(generics.ListAPIView[Submission]):
    """Every ladder of the assignment that was opened or marked."""

    queryset = Submission.objects.none()
    serializer_class = shapes.SubmissionSerializer

    def get_queryset(self) -> Any:
        return _assignment(self.request, self.kwargs["pk"]).submissions.select_related("puzzle")


class OneSubmission(APIView):
    @extend_schema(responses=shapes.SubmissionSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return _shown(submission_or_404(teacher_of(request), pk))

    @extend_schema(request=shapes.TeachersMarkSerializer, responses=shapes.SubmissionSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        """Override the marks, or leave a comment."""
        answer = lookups.answer_in(submission_or_404(teacher_of(request), pk))
        changes = validate(shapes.TeachersMarkSerializer, request.data)
        return _shown(marking.give_mark(answer, **changes))


class Entries(generics.ListAPIView[Entry]):
    """The ladder's log, from its beginning."""

    queryset = Entry.objects.none()
    serializer_class = shapes.LogEntrySerializer

    def get_queryset(self) -> Any:
        return submission_or_404(teacher_of(self.request), self.kwargs["pk"]).entries.all()


class Reopen(APIView):
    @extend_schema(request=None, responses=shapes.SubmissionSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Let the pupil go on with a finished ladder."""
        return _shown(marking.reopen(submission_or_404(teacher_of(request), pk)))

    @extend_schema(responses={200: shapes.SubmissionSerializer})
    def delete(self, request: Request, pk: int) -> Response:
        """Close it again, if the pupil has not gone on with it."""
        return _shown(marking.undo_reopen(submission_or_404(teacher_of(request), pk)))


class Marks(APIView):
    @extend_schema(request=shapes.PupilsMarkSerializer, responses=shapes.SubmissionSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Give a mark or a comment, also to a pupil who has not started."""
        assignment = _assignment(request, pk)
        sent = validate(shapes.PupilsMarkSerializer, request.data)
        answer = _answer_named(assignment, sent)
        return _shown(marking.give_mark(answer, **sent))


class PaperAnswers(APIView):
    @extend_schema(
        request=shapes.PaperAnswerSerializer,
        responses={200: shapes.SubmissionSerializer, 409: shapes.OnlineWorkConflictSerializer},
    )
    def post(self, request: Request, pk: int) -> Response:
        """Mark the words from a pupil's worksheet."""
        assignment = _assignment(request, pk)
        sent = validate(shapes.PaperAnswerSerializer, request.data)
        answer = _answer_named(assignment, sent)
        return _shown(marking.type_in(answer, sent["words"], replace=sent["replace"]))


class PaperSheet(APIView):
    @extend_schema(
        operation_id="assignments_paper_sheet_create",
        request=shapes.PaperSheetSerializer,
        responses={200: shapes.MarkedSheetSerializer, 409: shapes.OnlineWorkConflictSerializer},
    )
    def post(self, request: Request, pk: int, pupil_pk: int) -> Response:
        """Mark a pupil's whole sheet: all right, but for what is listed."""
        standing = lookups.standing_or_404(dealt_standings(_assignment(request, pk)), pupil_pk)
        sent = validate(shapes.PaperSheetSerializer, request.data)
        written = {
            ladder["position"]: paper_sheets.Written(
                {rung["rung"]: rung["word"] for rung in ladder.get("rungs", [])},
                ladder.get("words"),
                ladder["skip"],
            )
            for ladder in sent.get("ladders", [])
        }
        marked = paper_sheets.mark_sheet(standing, written, replace=sent["replace"])
        return Response(shapes.MarkedSheetSerializer({"submissions": marked}).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, pupil_pk: int) -> Response:
        """Take a pupil's sheet back. Any online work that it replaced counts again."""
        standing = lookups.standing_or_404(dealt_standings(_assignment(request, pk)), pupil_pk)
        paper_sheets.take_sheet_back(standing)
        return Response(status=204)


class RefusedWords(generics.ListAPIView[Entry]):
    """The words that were refused or marked wrong; those that most pupils tried come first."""

    queryset = Entry.objects.none()
    serializer_class = shapes.RefusedWordSerializer

    def get_queryset(self) -> Any:
        return refused_words(_assignment(self.request, self.kwargs["pk"]))


class AcceptedWords(APIView):
    @extend_schema(request=shapes.AcceptedWordSerializer, responses=shapes.ChangedAnswersSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Accept a word, and mark its answers again. No mark falls, and overrides stay."""
        assignment = _assignment(request, pk)
        sent = validate(shapes.AcceptedWordSerializer, request.data)
        acceptance = accept(assignment, sent["word"], for_class=sent["for_class"])
        return Response(shapes.ChangedAnswersSerializer(acceptance).data)


class Live(generics.ListAPIView[Submission]):
    """Where each pupil stands."""

    queryset = Submission.objects.none()
    serializer_class = shapes.StandingSerializer

    def get_queryset(self) -> Any:
        return live_standings(_assignment(self.request, self.kwargs["pk"]))


class Routes(APIView):
    @extend_schema(
        parameters=[shapes.RoutesQuerySerializer], responses=shapes.ClassRoutesSerializer
    )
    def get(self, request: Request, pk: int) -> Response:
        """What the projector shows: right ladders, without names or sensitive words."""
        assignment = _assignment(request, pk)
        asked = validate(shapes.RoutesQuerySerializer, request.query_params)
        return Response(shapes.ClassRoutesSerializer(class_routes(assignment, **asked)).data)


class ClassReport(APIView):
    @extend_schema(
        parameters=[shapes.PeriodQuerySerializer], responses=shapes.ClassReportSerializer
    )
    def get(self, request: Request, pk: int) -> Response:
        """Marks over time, kinds of fault, and where the trouble is."""
        school_class = class_or_404(teacher_of(request), pk)
        period = validate(shapes.PeriodQuerySerializer, request.query_params)
        report = progress.class_report(school_class, **period)
        return Response(shapes.ClassReportSerializer(report).data)


class PupilReport(APIView):
    @extend_schema(parameters=[shapes.PeriodQuerySerializer], responses=shapes.ReportSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """A pupil's work in the classes that you teach."""
        teacher = teacher_of(request)
        pupil = pupil_or_404(teacher, pk)
        period = validate(shapes.PeriodQuerySerializer, request.query_params)
        report = progress.pupil_report(teacher, pupil, **period)
        return Response(shapes.ReportSerializer(report).data)


class FollowUps(APIView):
    @extend_schema(
        request=shapes.FollowUpSerializer, responses={201: shapes.FollowUpMadeSerializer}
    )
    def post(self, request: Request, pk: int) -> Response:
        """Draft phonics chains in which these pupils practise these graphemes."""
        teacher = teacher_of(request)
        school_class = class_or_404(teacher, pk)
        sent = validate(shapes.FollowUpSerializer, request.data)
        pupils = pupils_or_404(school_class, sent["pupils"])
        made = make_follow_up(teacher, school_class, pupils, sent["graphemes"])
        return Response(shapes.FollowUpMadeSerializer(made).data, status=201)


class Gradebook(generics.ListAPIView[Submission]):
    """Each pupil's marks on the assignments that are set for them."""

    queryset = Submission.objects.none()
    serializer_class = shapes.GradebookLineSerializer

    def get_queryset(self) -> Any:
        return gradebook(class_or_404(teacher_of(self.request), self.kwargs["pk"])).lines


class GradebookFile(APIView):
    content_negotiation_class = AnyAccept


class GradebookCsv(GradebookFile):
    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request, pk: int) -> HttpResponse:
        return gradebook_file(class_or_404(teacher_of(request), pk), "csv")


class GradebookXlsx(GradebookFile):
    @extend_schema(responses={(200, CONTENT_TYPES[".xlsx"]): OpenApiTypes.BINARY})
    def get(self, request: Request, pk: int) -> HttpResponse:
        return gradebook_file(class_or_404(teacher_of(request), pk), "xlsx")
