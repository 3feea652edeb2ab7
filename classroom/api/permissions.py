"""Who may call an endpoint, and who is calling."""

from typing import TYPE_CHECKING

from rest_framework.exceptions import NotFound
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from classroom.models import Pupil, Teacher
from classroom.web.access import may_use_open_pages

if TYPE_CHECKING:
    from rest_framework.views import APIView


def _has_role(request: Request, role: type) -> bool:
    """A guest is asked to sign in; a user of the other role finds nothing."""
    if request.user.is_authenticated and not isinstance(request.user, role):
        raise NotFound
    return bool(request.user.is_authenticated)


class IsTeacher(BasePermission):
    def has_permission(self, request: Request, view: "APIView") -> bool:
        return _has_role(request, Teacher)


class IsAdministrator(IsTeacher):
    def has_permission(self, request: Request, view: "APIView") -> bool:
        is_teacher = super().has_permission(request, view)
        if is_teacher and not teacher_of(request).is_admin:
            raise NotFound
        return is_teacher


class IsPupil(BasePermission):
    def has_permission(self, request: Request, view: "APIView") -> bool:
        return _has_role(request, Pupil)


class IsOpen(BasePermission):
    """Anyone, unless the administrator has closed the open pages to guests."""

    def has_permission(self, request: Request, view: "APIView") -> bool:
        return request.user.is_authenticated or may_use_open_pages(request._request)


def teacher_of(request: Request) -> Teacher:
    if not isinstance(request.user, Teacher):
        raise NotFound
    return request.user


def pupil_of(request: Request) -> Pupil:
    user: object = request.user
    if not isinstance(user, Pupil):
        raise NotFound
    return user
