"""Ordering worksheets, packs and cards, and fetching their PDFs."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import FileResponse
from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from classroom.api.base import AnyAccept, teacher_of
from classroom.assignments import keys
from classroom.assignments.picker import WordRulesForm
from classroom.errors import Refusal, reason_for
from classroom.jobs.queue import retry
from classroom.models import Assignment, Document, HelpLevel, Job, Pupil, SchoolClass
from classroom.models.assignments import LEVEL_CHOICES
from classroom.models.classes import LEXICON_CHOICES
from classroom.printing import free_sheets, responses, sheets
from classroom.printing.documents import notes_on, order_document
from classroom.printing.forms import AssignmentPrintForm, PageForm
from classroom.printing.orders import Order
from classroom.printing.renderer import missing_font_warning
from classroom.printing.staleness import Staleness, changes_since
from classroom.web.forms import MAX_LISTED_WORDS
from classroom.web.links import public_url
from ladders import Rules


def _word(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=40, **options)


class PageOptionsSerializer(serializers.Serializer[None]):
    """An option that is left out is as the page would offer it."""

    title = serializers.CharField(max_length=sheets.MAX_TITLE, allow_blank=True, required=False)
    instructions = serializers.CharField(
        max_length=sheets.MAX_INSTRUCTIONS, allow_blank=True, required=False
    )
    help_level = serializers.ChoiceField(HelpLevel.choices, required=False)
    paper = serializers.ChoiceField(SchoolClass.Paper.choices, required=False)
    per_page = serializers.ChoiceField(sheets.PER_PAGE, required=False)
    spare = serializers.IntegerField(min_value=0, max_value=sheets.MAX_SPARE, required=False)
    key = serializers.BooleanField(required=False)
    name_line = serializers.BooleanField(required=False)
    capitals = serializers.BooleanField(required=False)
    large_print = serializers.BooleanField(required=False)


class AssignmentPrintSerializer(PageOptionsSerializer):
    pack = serializers.BooleanField(required=False, help_text="A named sheet for each pupil.")
    qr_code = serializers.BooleanField(required=False)


class CardsPrintSerializer(serializers.Serializer[None]):
    pupil = serializers.IntegerField(
        min_value=1, max_value=2**63 - 1, required=False, help_text="Only this pupil's card."
    )


class WorksheetLadderSerializer(serializers.Serializer[None]):
    start = _word()
    end = _word()
    key = serializers.ListField(
        child=_word(), max_length=keys.MAX_KEY_WORDS, default=list, help_text="Else one is found."
    )


class WorksheetSerializer(PageOptionsSerializer):
    ladders = serializers.ListField(
        child=WorksheetLadderSerializer(), min_length=1, max_length=free_sheets.MAX_LADDERS
    )
    lexicon = serializers.ChoiceField(LEXICON_CHOICES, default="en")
    level = serializers.ChoiceField(LEVEL_CHOICES, default="all")
    avoid = serializers.ListField(child=_word(), max_length=MAX_LISTED_WORDS, default=list)
    moves = serializers.ListField(
        child=_word(), max_length=3, default=list, help_text="Any of add, drop and rearrange."
    )
    keep_accents = serializers.BooleanField(default=False)
    prefer_everyday = serializers.BooleanField(default=True)


class DocumentChangesSerializer(serializers.Serializer[Staleness]):
    pupils = serializers.ListField(
        child=serializers.IntegerField(), help_text="Who needs a new sheet or card, where known."
    )
    text = serializers.CharField()


class DocumentSerializer(serializers.ModelSerializer[Document]):
    status = serializers.CharField(source="job.status", help_text=", ".join(Job.Status.values))
    percent = serializers.IntegerField(source="job.percent")
    error = serializers.CharField(source="job.error")
    school_class = serializers.IntegerField(source="job.school_class_id", allow_null=True)
    assignment = serializers.IntegerField(source="job.assignment_id", allow_null=True)
    warning = serializers.SerializerMethodField()
    notes = serializers.SerializerMethodField(help_text="Ladders left out; answers given away.")
    out_of_date = serializers.SerializerMethodField()
    pdf = serializers.SerializerMethodField()

    class Meta:
        model = Document
        fields = [
            *("id", "status", "percent", "error", "warning", "pdf", "filename", "pages"),
            *("school_class", "assignment", "expires_at", "notes", "out_of_date"),
        ]

    def get_warning(self, document: Document) -> str:
        return document.missing_characters and missing_font_warning(document.missing_characters)

    def get_notes(self, document: Document) -> list[str]:
        return notes_on(document)

    @extend_schema_field(DocumentChangesSerializer(allow_null=True, help_text="Null if current."))
    def get_out_of_date(self, document: Document) -> dict[str, Any] | None:
        changes = changes_since(document)
        return asdict(changes) if changes else None

    @extend_schema_field(serializers.CharField(allow_null=True, help_text="A path, once done."))
    def get_pdf(self, document: Document) -> str | None:
        done = document.job.status == Job.Status.DONE
        return reverse("api-document-pdf", args=[document.pk]) if done else None


def _read(serializer: type[serializers.Serializer[None]], request: Request) -> dict[str, Any]:
    given = serializer(data=request.data)
    given.is_valid(raise_exception=True)
    return dict(given.validated_data)


def _place(request: Request, order: Order) -> Response:
    document = order_document(order, teacher_of(request))
    return Response(DocumentSerializer(document).data, status=202)


def _ordering(options: type[serializers.Serializer[None]]) -> Callable[[Any], Any]:
    return extend_schema(request=options, responses={202: DocumentSerializer}, tags=["documents"])


class AssignmentPrint(APIView):
    @_ordering(AssignmentPrintSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Order an assignment's worksheet or class pack. An identical order reuses the PDF."""
        assignment = get_object_or_404(Assignment.objects.visible_to(request.user), pk=pk)
        options = AssignmentPrintForm(None, assignment).defaults()
        options |= _read(AssignmentPrintSerializer, request)
        site_url = public_url(request._request)
        return _place(request, Order.for_assignment(assignment, options, site_url))


class CardsPrint(APIView):
    @_ordering(CardsPrintSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Order a class's sign-in cards."""
        school_class = get_object_or_404(SchoolClass.objects.visible_to(request.user), pk=pk)
        if pupil := _read(CardsPrintSerializer, request).get("pupil"):
            pupils = Pupil.objects.visible_to(request.user).present()
            get_object_or_404(pupils, pk=pupil, school_class=school_class)
        site_url = public_url(request._request)
        return _place(request, Order.for_cards(school_class, pupil, site_url))


class Worksheets(APIView):
    @_ordering(WorksheetSerializer)
    def post(self, request: Request) -> Response:
        """Order a worksheet that belongs to no class."""
        given = _read(WorksheetSerializer, request)

        def ladder(rules: Rules, start: str, end: str, key: list[str]) -> keys.FoundLadder:
            if key:
                return keys.described(rules, keys.checked_key(rules, key, start, end))
            return keys.search(rules, start, end, prefer_everyday=given["prefer_everyday"])

        try:
            form = WordRulesForm(given)
            responses.require_valid(form)
            rules = form.rules()
            ladders = [ladder(rules, **each) for each in given["ladders"]]
            options = PageForm().defaults() | given
            order = Order.for_worksheet(free_sheets.free_worksheet(rules, ladders, options))
        except ValidationError as error:  # this route's released answer is always a `detail`
            raise Refusal(reason_for(error)) from error
        return _place(request, order)


class _Documents(generics.GenericAPIView[Document]):
    queryset = Document.objects.none()
    serializer_class = DocumentSerializer

    def get_queryset(self) -> QuerySet[Document]:
        return Document.objects.visible_to(self.request.user)


class DocumentList(_Documents, generics.ListAPIView[Document]):
    """The PDFs that are stored or being made, newest first."""


class DocumentDetail(_Documents, generics.RetrieveAPIView[Document]):
    """How far a PDF has got."""


class DocumentRetry(_Documents):
    @extend_schema(request=None, responses={202: DocumentSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Try a failed PDF again."""
        retry(self.get_object().job)
        return Response(DocumentSerializer(self.get_object()).data, status=202)


class DocumentPdf(_Documents):
    content_negotiation_class = AnyAccept

    @extend_schema(responses={(200, "application/pdf"): OpenApiTypes.BINARY})
    def get(self, request: Request, pk: int) -> FileResponse:
        """The PDF. It is not found until its status is done."""
        return responses.pdf(self.get_object())


urlpatterns = [
    path("assignments/<int:pk>/print/", AssignmentPrint.as_view(), name="api-assignment-print"),
    path("classes/<int:pk>/cards/", CardsPrint.as_view(), name="api-class-cards"),
    path("worksheets/", Worksheets.as_view(), name="api-worksheets"),
    path("documents/", DocumentList.as_view(), name="api-documents"),
    path("documents/<int:pk>/", DocumentDetail.as_view(), name="api-document"),
    path("documents/<int:pk>/retry/", DocumentRetry.as_view(), name="api-document-retry"),
    path("documents/<int:pk>/pdf/", DocumentPdf.as_view(), name="api-document-pdf"),
]
