"""Everything under /api/v1/."""

from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView

urlpatterns = [
    path("", include("classroom.api.answers")),
    path("schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path("", include("classroom.api.accounts")),
    path("", include("classroom.api.classes")),
    path("", include("classroom.api.assignments")),
    path("", include("classroom.api.reports")),
    path("", include("classroom.api.printing")),
    path("", include("classroom.api.play")),
    path("", include("classroom.api.backups")),
]
