from django.urls import path

from classroom.unbuilt import unbuilt

urlpatterns = [
    path("healthz", unbuilt, name="healthz"),
    path("admin/jobs/", unbuilt, name="admin-jobs"),
]
