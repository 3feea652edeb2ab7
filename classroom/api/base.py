"""What all endpoints share: reading a request, base views, and their routes."""

from typing import Any, TypeVar

from django.db.models import Model
from django.urls import URLPattern, path
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.serializers import Serializer
from rest_framework.views import APIView
from rest_framework.viewsets import GenericViewSet

from classroom.api.permissions import IsAdministrator, teacher_of
from classroom.models import Teacher

Row = TypeVar("Row", bound=Model)


def validate(serializer: type[Serializer[Any]], data: Any, *, partial: bool = False) -> Any:
    """The values that the serializer reads from a body or a query. Bad ones get a 400."""
    reader = serializer(data=data, partial=partial)
    reader.is_valid(raise_exception=True)
    return reader.validated_data


class AnyAccept(DefaultContentNegotiation):
    """For an endpoint that gives a file: a client that accepts only its type gets no 406."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class AdministratorsView(APIView):
    permission_classes = [IsAdministrator]


class TeacherViewSet(GenericViewSet[Row]):
    """Answers a refusal with 400, or with 409 when only the state of things stands in the way."""

    @property
    def teacher(self) -> Teacher:
        return teacher_of(self.request)


def route(url: str, view: type[GenericViewSet[Any]], name: str, **actions: Any) -> URLPattern:
    """A view set's route, with an action for each method: `get="list"`."""
    return path(url, view.as_view(actions), name=f"api-{name}")
