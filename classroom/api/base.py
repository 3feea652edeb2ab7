"""Who may call an endpoint, and what endpoints share."""

from typing import TYPE_CHECKING, Any

from rest_framework.exceptions import NotFound
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from classroom.models import Pupil, Teacher
from classroom.web.access import may_use_open_pages

if TYPE_CHECKING:
    from rest_framework.views import APIView


def _is(request: Request, role: type) -> bool:
    """A guest is asked to sign in; a user of the other role finds nothing."""
    if request.user.is_authenticated and not isinstance(request.user, role):
        raise NotFound
    return bool(request.user.is_authenticated)


class IsTeacher(BasePermission):
    def has_permission(self, request: Request, view: "APIView") -> bool:
        return _is(request, Teacher)


class IsPupil(BasePermission):
    def has_permission(self, request: Request, view: "APIView") -> bool:
        return _is(request, Pupil)


class IsOpen(BasePermission):
    """Anyone, unless the administrator has closed the open pages to guests."""

    def has_permission(self, request: Request, view: "APIView") -> bool:
        return request.user.is_authenticated or may_use_open_pages(request._request)


class AnyAccept(DefaultContentNegotiation):
    """A client that accepts only a file's type must not be told that JSON is all there is."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


def teacher_of(request: Request) -> Teacher:
    if not isinstance(request.user, Teacher):
        raise NotFound
    return request.user


def pupil_of(request: Request) -> Pupil:
    user: object = request.user
    if not isinstance(user, Pupil):
        raise NotFound
    return user
