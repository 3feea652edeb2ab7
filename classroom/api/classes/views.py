"""Endpoints for classes and their teachers."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics, serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from classroom.api.base import validate
from classroom.api.classes import serializers as shapes
from classroom.api.permissions import teacher_of
from classroom.assignments.avoided_words import review_class
from classroom.classes import erasure, exports, membership
from classroom.classes.purge import purge
from classroom.models import SchoolClass, Teacher
from classroom.web.lookups import class_or_404


@extend_schema_view(list=extend_schema(parameters=[shapes.ClassFilterSerializer]))
class Classes(viewsets.ModelViewSet[SchoolClass]):
    """The classes that you teach."""

    queryset = SchoolClass.objects.none()
    serializer_class = shapes.SchoolClassSerializer

    def get_queryset(self) -> QuerySet[SchoolClass]:
        if self.action in ("restore", "erase", "export"):
            return erasure.classes_with_bin(teacher_of(self.request))
        deleted = False
        if self.action == "list":
            deleted = validate(shapes.ClassFilterSerializer, self.request.query_params)["deleted"]
        return SchoolClass.objects.visible_to(self.request.user, deleted=deleted)

    @transaction.atomic
    def perform_create(self, serializer: serializers.BaseSerializer[SchoolClass]) -> None:
        fields = dict(serializer.validated_data)
        words = {name: fields.pop(name, []) for name in ("avoid", "allowed")}
        serializer.instance = membership.create_class(teacher_of(self.request), **fields)
        membership.change_class(serializer.instance, **words)

    def perform_update(self, serializer: serializers.BaseSerializer[SchoolClass]) -> None:
        serializer.instance = self.get_object()
        avoided = serializer.instance.avoid
        membership.change_class(serializer.instance, **serializer.validated_data)
        review_class(teacher_of(self.request), serializer.instance, avoided)

    def destroy(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """Move the class to the bin, where it stays for 30 days."""
        erasure.set_deleted(self.get_object(), True)
        return Response(status=204)

    @extend_schema(request=None)
    def restore(self, request: Request, pk: int) -> Response:
        """Take the class out of the bin."""
        school_class = self.get_object()
        erasure.set_deleted(school_class, False)
        return Response(self.get_serializer(school_class).data)

    @extend_schema(request=shapes.ClassArchivingSerializer)
    def archive(self, request: Request, pk: int) -> Response:
        """Archive the class, or use it again. Its pupils cannot sign in while it is archived."""
        school_class = self.get_object()
        erasure.set_archived(
            school_class, **validate(shapes.ClassArchivingSerializer, request.data)
        )
        return Response(self.get_serializer(school_class).data)

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def export(self, request: Request, pk: int) -> Response:
        """Everything stored about the class."""
        return Response(exports.class_data(self.get_object()))

    @extend_schema(request=shapes.ErasureSerializer, responses={204: None})
    def erase(self, request: Request, pk: int) -> Response:
        """Remove the class for good, with its pupils, answers and PDFs."""
        school_class = self.get_object()
        typed = validate(shapes.ErasureSerializer, request.data)["name"]
        erasure.confirm_name(school_class.name, typed)
        purge(erasure.begin_erasing_class(school_class))
        return Response(status=204)


class ClassTeachers(generics.ListAPIView[Teacher]):
    """The teachers of a class."""

    queryset = Teacher.objects.none()
    serializer_class = shapes.ClassTeacherSerializer

    def get_queryset(self) -> QuerySet[Teacher]:
        return class_or_404(teacher_of(self.request), self.kwargs["pk"]).teachers.all()

    @extend_schema(responses={201: shapes.ClassTeacherSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Add a co-teacher, by the e-mail address of an existing account."""
        school_class = class_or_404(teacher_of(request), pk)
        email = validate(shapes.ClassTeacherSerializer, request.data)["email"]
        return Response(self.get_serializer(membership.add_teacher(school_class, email)).data, 201)


class ClassTeacher(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, teacher_pk: int) -> Response:
        """Take a teacher off the class, unless it would be left with none."""
        school_class = class_or_404(teacher_of(request), pk)
        leaving = get_object_or_404(school_class.teachers, pk=teacher_pk)
        membership.remove_teacher(school_class, leaving)
        return Response(status=204)
