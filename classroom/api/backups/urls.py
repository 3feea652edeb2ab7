"""The routes for backups."""

from django.urls import path

from classroom.api.backups import views

urlpatterns = [
    path("admin/backups/", views.Backups.as_view(), name="api-admin-backups"),
    path(
        "admin/backups/download/", views.BackupDownload.as_view(), name="api-admin-backup-download"
    ),
]
