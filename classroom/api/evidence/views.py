"""Endpoints for the evidence on words and graphemes, and for the reports for home."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from classroom.api.base import validate
from classroom.api.evidence import serializers as shapes
from classroom.api.permissions import teacher_of
from classroom.api.printing.serializers import DocumentSerializer
from classroom.api.reports.serializers import PeriodQuerySerializer
from classroom.models import Pupil
from classroom.printing.documents import order_document
from classroom.printing.orders import Order
from classroom.reports.family import family_reports
from classroom.reports.grapheme_grid import grapheme_grid
from classroom.reports.practice_groups import practise
from classroom.reports.pupil_evidence import evidence_of
from classroom.web.lookups import class_or_404, pupil_or_404, pupils_or_404


class PupilEvidence(APIView):
    @extend_schema(parameters=[PeriodQuerySerializer], responses=shapes.EvidenceSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The words that she missed, and her first tries at each grapheme and pattern."""
        teacher = teacher_of(request)
        pupil = pupil_or_404(teacher, pk)
        period = validate(PeriodQuerySerializer, request.query_params)
        return Response(shapes.EvidenceSerializer(evidence_of(teacher, pupil, **period)).data)


class GraphemeGrid(APIView):
    @extend_schema(parameters=[shapes.GridQuerySerializer], responses=shapes.GraphemeGridSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """Each pupil's latest first tries at each grapheme."""
        teacher = teacher_of(request)
        school_class = class_or_404(teacher, pk)
        asked = validate(shapes.GridQuerySerializer, request.query_params)
        grid = grapheme_grid(teacher, school_class, **asked)
        return Response(shapes.GraphemeGridSerializer(grid).data)


class PracticeGroups(APIView):
    @extend_schema(
        request=shapes.PracticeRequestSerializer,
        responses=dict.fromkeys((200, 201), shapes.PracticeGroupSerializer),
    )
    def post(self, request: Request, pk: int) -> Response:
        """Group those who struggle with a grapheme, and draft a follow-up. 200 if they have one."""
        teacher = teacher_of(request)
        school_class = class_or_404(teacher, pk)
        sent = validate(shapes.PracticeRequestSerializer, request.data)
        made = practise(teacher, school_class, **sent)
        return Response(shapes.PracticeGroupSerializer(made).data, 201 if made.is_new else 200)


def _family_report(pupil: Pupil, days: int | None = None) -> Response:
    (report,) = family_reports(pupil.school_class, [pupil], days)
    return Response(shapes.FamilyReportSerializer(report).data)


class FamilyReport(APIView):
    @extend_schema(parameters=[PeriodQuerySerializer], responses=shapes.FamilyReportSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """What her page for home says."""
        pupil = pupil_or_404(teacher_of(request), pk)
        return _family_report(pupil, **validate(PeriodQuerySerializer, request.query_params))

    @extend_schema(request=shapes.FamilyLanguageSerializer, responses=shapes.FamilyReportSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        """Choose her family's language."""
        pupil = pupil_or_404(teacher_of(request), pk)
        sent = validate(shapes.FamilyLanguageSerializer, request.data)
        pupil.family_language = sent.get("language", pupil.family_language)
        pupil.save(update_fields=["family_language"])
        return _family_report(pupil)


class FamilyReportsPrint(APIView):
    @extend_schema(
        request=shapes.FamilyReportsPrintSerializer,
        responses={202: DocumentSerializer},
        tags=["documents"],
    )
    def post(self, request: Request, pk: int) -> Response:
        """Order a PDF with one page for each pupil's family, in its language."""
        teacher = teacher_of(request)
        school_class = class_or_404(teacher, pk)
        sent = validate(shapes.FamilyReportsPrintSerializer, request.data)
        if pupil := sent.get("pupil"):
            pupils_or_404(school_class, [pupil])
        order = Order.for_families(school_class, pupil, sent.get("days"))
        return Response(DocumentSerializer(order_document(order, teacher)).data, status=202)
