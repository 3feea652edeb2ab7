"""Endpoints for the backups that a laptop keeps."""

from typing import Any

from django.http import FileResponse
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from classroom.accounts.teacher_sign_in import confirm_password
from classroom.api.accounts import AdministratorsView
from classroom.api.accounts_serializers import ConfirmationSerializer
from classroom.api.base import AnyAccept, teacher_of
from classroom.backups import automatic, daily
from classroom.backups.downloads import backup_file
from classroom.errors import Conflict


class BackupSerializer(serializers.Serializer[automatic.Backup]):
    name = serializers.CharField()
    created_at = serializers.DateTimeField()
    occasion = serializers.CharField(help_text=", ".join(automatic.OCCASIONS))
    size = serializers.IntegerField(help_text="In bytes.")


class BackupsSerializer(serializers.Serializer[Any]):
    available = serializers.BooleanField(help_text="False on PostgreSQL: use the command there.")
    in_progress = serializers.BooleanField()
    error = serializers.CharField(help_text="Why the last try failed. Empty if it did not.")
    backups = BackupSerializer(many=True, help_text="Newest first.")


class BackupDownloadSerializer(ConfirmationSerializer):
    name = serializers.CharField(max_length=automatic.MAX_NAME_LENGTH)


def _overview() -> Any:
    available, in_progress = automatic.keeps_backups(), bool(daily.running_job())
    failed = daily.failed_job()
    overview = {
        "available": available,
        "in_progress": in_progress,
        "error": failed.error if failed else "",
        "backups": automatic.stored_backups() if available else [],
    }
    return BackupsSerializer(overview).data


class Backups(AdministratorsView):
    @extend_schema(responses=BackupsSerializer)
    def get(self, request: Request) -> Response:
        """For administrators: the backups in the data folder."""
        return Response(_overview())

    @extend_schema(request=None, responses={202: BackupsSerializer, 409: None})
    def post(self, request: Request) -> Response:
        """For administrators: make a backup. Ask for the list until `in_progress` is false."""
        if not automatic.keeps_backups():
            raise Conflict(_("With PostgreSQL, Laddergram makes no backups by itself."))
        daily.order_backup(teacher_of(request))
        return Response(_overview(), status=202)


class BackupDownload(AdministratorsView):
    content_negotiation_class = AnyAccept

    @extend_schema(
        request=BackupDownloadSerializer, responses={(200, "application/zip"): OpenApiTypes.BINARY}
    )
    def post(self, request: Request) -> FileResponse:
        """For administrators: a backup. It holds every class's data and every sign-in secret."""
        wish = BackupDownloadSerializer(data=request.data)
        wish.is_valid(raise_exception=True)
        confirm_password(teacher_of(request), wish.validated_data["current_password"])
        return backup_file(wish.validated_data["name"])


urlpatterns = [
    path("admin/backups/", Backups.as_view(), name="api-admin-backups"),
    path("admin/backups/download/", BackupDownload.as_view(), name="api-admin-backup-download"),
]
