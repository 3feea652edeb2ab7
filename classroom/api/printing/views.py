"""Ordering worksheets, packs and cards, and fetching their PDFs."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import FileResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from classroom.api.base import AnyAccept, validate
from classroom.api.permissions import teacher_of
from classroom.api.printing import serializers as shapes
from classroom.api.printing.worksheets import worksheet_from
from classroom.errors import Refusal, reason_for
from classroom.jobs.queue import retry
from classroom.models import Document, Pupil
from classroom.planning.lookups import days_of, series_or_404
from classroom.printing import responses
from classroom.printing.documents import order_document
from classroom.printing.forms import AssignmentPrintForm, BookletForm, in_capitals_by_default
from classroom.printing.orders import Order
from classroom.web.links import public_url
from classroom.web.lookups import assignment_or_404, class_or_404


def _place(request: Request, order: Order) -> Response:
    document = order_document(order, teacher_of(request))
    return Response(shapes.DocumentSerializer(document).data, status=202)


def _ordering(options: type[serializers.Serializer[None]]) -> Callable[[Any], Any]:
    return extend_schema(
        request=options, responses={202: shapes.DocumentSerializer}, tags=["documents"]
    )


class AssignmentPrint(APIView):
    @_ordering(shapes.AssignmentPrintSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Order an assignment's worksheet or class pack. An identical order reuses the PDF."""
        assignment = assignment_or_404(teacher_of(request), pk)
        options = AssignmentPrintForm(None, assignment).defaults()
        options["capitals"] = in_capitals_by_default(assignment.ladder_kind)
        options |= validate(shapes.AssignmentPrintSerializer, request.data)
        site_url = public_url(request._request)
        return _place(request, Order.for_assignment(assignment, options, site_url))


class SeriesBooklet(APIView):
    @_ordering(shapes.BookletSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Order a series' booklet, drafts included. An identical order reuses the PDF."""
        series = series_or_404(teacher_of(request), pk)
        options = BookletForm(None, series).defaults()
        options["capitals"] = in_capitals_by_default(days_of(series)[0].ladder_kind)
        options |= validate(shapes.BookletSerializer, request.data)
        return _place(request, Order.for_series(series, options, public_url(request._request)))


class CardsPrint(APIView):
    @_ordering(shapes.CardsPrintSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Order a class's sign-in cards."""
        school_class = class_or_404(teacher_of(request), pk)
        if pupil := validate(shapes.CardsPrintSerializer, request.data).get("pupil"):
            pupils = Pupil.objects.visible_to(request.user).present()
            get_object_or_404(pupils, pk=pupil, school_class=school_class)
        site_url = public_url(request._request)
        return _place(request, Order.for_cards(school_class, pupil, site_url))


class Worksheets(APIView):
    @_ordering(shapes.WorksheetSerializer)
    def post(self, request: Request) -> Response:
        """Order a worksheet that belongs to no class."""
        given = validate(shapes.WorksheetSerializer, request.data)
        try:
            order = Order.for_worksheet(worksheet_from(given, teacher_of(request)))
        except ValidationError as error:  # this route's released answer is always a `detail`
            raise Refusal(reason_for(error)) from error
        return _place(request, order)


class _Documents(generics.GenericAPIView[Document]):
    queryset = Document.objects.none()
    serializer_class = shapes.DocumentSerializer

    def get_queryset(self) -> QuerySet[Document]:
        return Document.objects.visible_to(self.request.user)


class DocumentList(_Documents, generics.ListAPIView[Document]):
    """The PDFs that are stored or being made, newest first."""


class DocumentDetail(_Documents, generics.RetrieveAPIView[Document]):
    """How far a PDF has got."""


class DocumentRetry(_Documents):
    @extend_schema(request=None, responses={202: shapes.DocumentSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Try a failed PDF again."""
        retry(self.get_object().job)
        return Response(shapes.DocumentSerializer(self.get_object()).data, status=202)


class DocumentPdf(_Documents):
    content_negotiation_class = AnyAccept

    @extend_schema(responses={(200, "application/pdf"): OpenApiTypes.BINARY})
    def get(self, request: Request, pk: int) -> FileResponse:
        """The PDF. It is not found until its status is done."""
        return responses.pdf(self.get_object())
