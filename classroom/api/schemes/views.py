"""Phonics schemes, and teachers' own sequences."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from classroom.api.base import TeacherViewSet
from classroom.api.schemes.serializers import SchemeSerializer, SequenceSerializer
from classroom.assignments.lessons import lesson_label, schemes_for
from classroom.assignments.sequences import delete_sequence, save_sequence
from classroom.models import PhonicsSequence
from ladders.phonics.schemes import Scheme


def _described(scheme: Scheme) -> dict[str, Any]:
    lessons = [vars(each) | {"title": lesson_label(scheme, each)} for each in scheme.lessons]
    return vars(scheme) | {"order_from": scheme.source, "lessons": lessons}


@extend_schema(tags=["phonics schemes"])
class Schemes(TeacherViewSet[Any]):
    queryset = PhonicsSequence.objects.none()
    serializer_class = SchemeSerializer

    def list(self, request: Request) -> Response:
        """The built-in schemes, then the sequences of the teacher and her co-teachers."""
        schemes = self.paginate_queryset(schemes_for(self.teacher)) or []
        described = [_described(scheme) for scheme in schemes]
        return self.get_paginated_response(SchemeSerializer(described, many=True).data)


@extend_schema(tags=["phonics schemes"])
class Sequences(
    mixins.ListModelMixin,
    mixins.CreateModelMixin,
    mixins.RetrieveModelMixin,
    mixins.UpdateModelMixin,
    mixins.DestroyModelMixin,
    TeacherViewSet[PhonicsSequence],
):
    """Co-teachers can read and use a sequence. Only its owner can change or delete it."""

    queryset = PhonicsSequence.objects.none()
    serializer_class = SequenceSerializer

    def get_queryset(self) -> QuerySet[PhonicsSequence]:
        if self.action in ("list", "retrieve"):
            return PhonicsSequence.objects.visible_to(self.request.user)
        return self.teacher.sequences.all()

    def perform_create(self, serializer: BaseSerializer[PhonicsSequence]) -> None:
        sequence = PhonicsSequence(owner=self.teacher, **serializer.validated_data)
        serializer.instance = save_sequence(sequence)

    def perform_update(self, serializer: BaseSerializer[PhonicsSequence]) -> None:
        sequence = self.get_object()
        for name, value in serializer.validated_data.items():
            setattr(sequence, name, value)
        serializer.instance = save_sequence(sequence)

    def perform_destroy(self, instance: PhonicsSequence) -> None:
        delete_sequence(instance)
