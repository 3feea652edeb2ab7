"""Sending scans, deciding what is in doubt, and saving the marks."""

from django.http import Http404, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from classroom.api.base import AnyAccept, TeacherViewSet, validate
from classroom.api.scans import serializers as shapes
from classroom.models import Scan, ScannedPage, ScannedWord
from classroom.scans import pile, review
from classroom.scans.forms import NamePageForm
from classroom.scans.lookups import page_or_404, scan_or_404, word_or_404
from classroom.scans.saving import save_marks
from classroom.scans.uploads import add_scan
from classroom.web.lookups import class_or_404

tagged = extend_schema(tags=["scans"])
gives_jpeg = extend_schema(responses={(200, "image/jpeg"): OpenApiTypes.BINARY})


@tagged
class Uploads(TeacherViewSet[Scan]):
    queryset = Scan.objects.none()
    serializer_class = shapes.ScanSerializer
    parser_classes = (MultiPartParser,)

    def list(self, request: Request, pk: int) -> Response:
        """The class's files of the last 14 days, the oldest first."""
        page = self.paginate_queryset(class_or_404(self.teacher, pk).scans.select_related("job"))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(request=shapes.ScanUploadSerializer, responses={202: shapes.ScanSerializer})
    def create(self, request: Request, pk: int) -> Response:
        """Add a file to the class's pile. It is read in the background."""
        school_class = class_or_404(self.teacher, pk)
        file = validate(shapes.ScanUploadSerializer, request.data)["file"]
        return Response(self.get_serializer(add_scan(school_class, self.teacher, file)).data, 202)


@tagged
class Scans(TeacherViewSet[Scan]):
    queryset = Scan.objects.none()
    serializer_class = shapes.ScanWithPagesSerializer

    def retrieve(self, request: Request, pk: int) -> Response:
        """The pages that have been read so far, in the order of the file."""
        scan = scan_or_404(self.teacher, pk)
        school_class = scan.school_class
        pages, ladders = list(pile.pages_of(school_class)), review.ladders_of(school_class)
        listed = [page for page in pages if page.scan_id == scan.pk]
        for page in listed:
            vars(page)["ladders"] = [ladder for ladder in ladders if ladder.page.pk == page.pk]
        missing = [
            {"assignment": assignment.pk, "pupils": [pupil.pk for pupil in pupils]}
            for assignment, pupils in pile.missing_sheets(school_class, pages)
        ]
        vars(scan).update(listed_pages=listed, missing=missing)
        return Response(self.get_serializer(scan).data)

    def destroy(self, request: Request, pk: int) -> Response:
        """Delete the file and its pages. Saved marks stay."""
        Scan.objects.filter(pk=scan_or_404(self.teacher, pk).pk).purge()
        return Response(status=204)

    @extend_schema(request=shapes.SaveScansSerializer, responses=shapes.SavedScansSerializer)
    def save(self, request: Request, pk: int) -> Response:
        """Mark each of the class's scanned ladders that has no open word."""
        school_class = class_or_404(self.teacher, pk)
        replace = set(validate(shapes.SaveScansSerializer, request.data)["replace"])
        return Response(shapes.SavedScansSerializer(save_marks(school_class, replace)).data)


@tagged
class Pages(TeacherViewSet[ScannedPage]):
    queryset = ScannedPage.objects.none()
    serializer_class = shapes.PageNameSerializer

    def destroy(self, request: Request, pk: int) -> Response:
        """Delete the page's picture and words, unsaved."""
        pile.remove_page(page_or_404(self.teacher, pk))
        return Response(status=204)

    @extend_schema(responses={204: None})
    def name_pupil(self, request: Request, pk: int) -> Response:
        """Say whose it is. An unreadable page is then read again, in the background."""
        page = page_or_404(self.teacher, pk)
        NamePageForm(validate(shapes.PageNameSerializer, request.data), page).save(self.teacher)
        return Response(status=204)

    @extend_schema(request=None, responses={204: None})
    def use(self, request: Request, pk: int) -> Response:
        """Let a page that was sent twice count, in place of its other picture."""
        pile.use_instead(page_or_404(self.teacher, pk))
        return Response(status=204)


@tagged
class Words(TeacherViewSet[ScannedWord]):
    queryset = ScannedWord.objects.none()
    serializer_class = shapes.WordDecisionSerializer

    @extend_schema(responses=shapes.ScannedLadderSerializer)
    def decide(self, request: Request, pk: int) -> Response:
        """Say what is written on a rung, ticked or not. The words below it may change state."""
        word = word_or_404(self.teacher, pk)
        text = validate(shapes.WordDecisionSerializer, request.data)["word"]
        review.ladder_with(word)  # refuses a word on a page that does not count
        review.decide(word, text)
        return Response(shapes.ScannedLadderSerializer(review.ladder_with(word)).data)


@tagged
class Pictures(TeacherViewSet[ScannedPage]):
    queryset = ScannedPage.objects.none()
    content_negotiation_class = AnyAccept

    @gives_jpeg
    def page(self, request: Request, pk: int) -> HttpResponse:
        """The page, until it is saved or removed."""
        return _jpeg(page_or_404(self.teacher, pk))

    @gives_jpeg
    def word(self, request: Request, pk: int) -> HttpResponse:
        """The pupil's writing on one rung."""
        return _jpeg(word_or_404(self.teacher, pk))


def _jpeg(row: ScannedPage | ScannedWord) -> HttpResponse:
    if not row.picture:
        raise Http404
    return HttpResponse(bytes(row.picture), "image/jpeg", headers={"Cache-Control": "no-store"})
