from django.urls import path

from classroom.backups import views

urlpatterns = [
    path("admin/backups/", views.backups, name="admin-backups"),
    path("admin/backups/make/", views.make_backup, name="admin-backup-make"),
    path("admin/backups/download/", views.download_backup, name="admin-backup-download"),
]
