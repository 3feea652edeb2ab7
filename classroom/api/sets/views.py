"""Sets of assignments."""

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from classroom.api.assignments.serializers import JobSerializer
from classroom.api.base import TeacherViewSet, validate
from classroom.api.sets import serializers as shapes
from classroom.models import Assignment, AssignmentSet, Series
from classroom.sharing import sets
from classroom.sharing.drafts import use_soon
from classroom.sharing.set_file import write_file
from classroom.web.lookups import class_or_404


@extend_schema(tags=["sets"])
class Sets(
    mixins.ListModelMixin,
    mixins.RetrieveModelMixin,
    mixins.DestroyModelMixin,
    TeacherViewSet[AssignmentSet],
):
    queryset = AssignmentSet.objects.none()
    parser_classes = (JSONParser, MultiPartParser)

    def get_serializer_class(self) -> type[shapes.SetSerializer]:
        has_contents = self.action in ("retrieve", "create", "open")
        return shapes.SetPreviewSerializer if has_contents else shapes.SetSerializer

    def get_queryset(self) -> QuerySet[AssignmentSet]:
        hers = AssignmentSet.objects.visible_to(self.request.user)
        return hers.filter(is_kept=True) if self.action == "list" else hers

    @extend_schema(request=shapes.NewSetSerializer, responses={201: shapes.SetPreviewSerializer})
    def create(self, request: Request) -> Response:
        """Save a copy of these assignments, without their pupils or marks."""
        data = validate(shapes.NewSetSerializer, request.data)
        ids, series_ids = set(data.get("assignments", ())), set(data.get("series", ()))
        hers = Assignment.objects.visible_to(self.teacher)
        single = hers.filter(pk__in=ids)
        series = Series.objects.visible_to(self.teacher).filter(pk__in=series_ids)
        if single.count() < len(ids) or series.count() < len(series_ids):
            raise Http404
        saved = sets.save_set(self.teacher, data["name"], single | hers.filter(series__in=series))
        return Response(self.get_serializer(saved).data, status.HTTP_201_CREATED)

    @extend_schema(request=shapes.OpenSetSerializer, responses={201: shapes.SetPreviewSerializer})
    def open(self, request: Request) -> Response:
        """Look at a file or a colleague's link. The copy goes after a day, unless it is kept."""
        data = validate(shapes.OpenSetSerializer, request.data)
        if "file" in data:
            content = sets.read_upload(data["file"])
        else:
            token = data["link"].rstrip("/").rpartition("/")[2]
            shared = get_object_or_404(AssignmentSet.objects.shared_by(token))
            content = write_file(sets.contents_of(shared))
        opened = sets.open_file(self.teacher, content)
        return Response(self.get_serializer(opened).data, status.HTTP_201_CREATED)

    def partial_update(self, request: Request, pk: int) -> Response:
        """Rename it. What it holds never changes."""
        saved = self.get_object()
        saved.name = validate(shapes.SetSerializer, request.data, partial=True).get(
            "name", saved.name
        )
        saved.save(update_fields=["name"])
        return Response(self.get_serializer(saved).data)

    @extend_schema(responses={(200, "application/json"): OpenApiTypes.OBJECT})
    def file(self, request: Request, pk: int) -> HttpResponse:
        """The file that any installation opens."""
        return sets.file_response(self.get_object())

    @extend_schema(request=None)
    def keep(self, request: Request, pk: int) -> Response:
        return Response(self.get_serializer(sets.keep(self.teacher, self.get_object())).data)

    @extend_schema(request=None)
    def share(self, request: Request, pk: int) -> Response:
        """Give it a link, unless it has one."""
        sets.share(saved := self.get_object())
        return Response(self.get_serializer(saved).data)

    def stop_sharing(self, request: Request, pk: int) -> Response:
        sets.stop_sharing(self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=shapes.UseSetSerializer, responses={202: JobSerializer})
    def use(self, request: Request, pk: int) -> Response:
        """Have a job add its assignments to a class, as drafts. The dated ones become a series."""
        saved = self.get_object()
        data = validate(shapes.UseSetSerializer, request.data)
        school_class = class_or_404(self.teacher, data.pop("school_class"))
        job = use_soon(self.teacher, saved, sets.contents_of(saved), school_class, **data)
        return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)
