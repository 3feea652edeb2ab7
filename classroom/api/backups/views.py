"""Endpoints for the backups that a laptop keeps."""

from typing import Any

from django.http import FileResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from classroom.accounts.teacher_sign_in import confirm_password
from classroom.api.backups import serializers as shapes
from classroom.api.base import AdministratorsView, AnyAccept, validate
from classroom.api.permissions import teacher_of
from classroom.backups import automatic, daily
from classroom.backups.automatic import backup_file
from classroom.errors import Conflict


def _overview() -> Any:
    available, in_progress = automatic.keeps_backups(), bool(daily.running_job())
    failed = daily.failed_job()
    overview = {
        "available": available,
        "in_progress": in_progress,
        "error": failed.error if failed else "",
        "backups": automatic.stored_backups() if available else [],
    }
    return shapes.BackupsSerializer(overview).data


class Backups(AdministratorsView):
    @extend_schema(responses=shapes.BackupsSerializer)
    def get(self, request: Request) -> Response:
        """For administrators: the backups in the data folder."""
        return Response(_overview())

    @extend_schema(request=None, responses={202: shapes.BackupsSerializer, 409: None})
    def post(self, request: Request) -> Response:
        """For administrators: make a backup. Ask for the list until `in_progress` is false."""
        if not automatic.keeps_backups():
            raise Conflict(_("With PostgreSQL, Laddergram makes no backups by itself."))
        daily.order_backup(teacher_of(request))
        return Response(_overview(), status=202)


class BackupDownload(AdministratorsView):
    content_negotiation_class = AnyAccept

    @extend_schema(
        request=shapes.BackupDownloadSerializer,
        responses={(200, "application/zip"): OpenApiTypes.BINARY},
    )
    def post(self, request: Request) -> FileResponse:
        """For administrators: a backup. It holds every class's data and every sign-in secret."""
        given = validate(shapes.BackupDownloadSerializer, request.data)
        confirm_password(teacher_of(request), given["current_password"])
        return backup_file(given["name"])
