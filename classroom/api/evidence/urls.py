"""The routes for the evidence on words and graphemes, and for the reports for home."""

from django.urls import path

from classroom.api.evidence import views

urlpatterns = [
    path("pupils/<int:pk>/evidence/", views.PupilEvidence.as_view(), name="api-pupil-evidence"),
    path("pupils/<int:pk>/family-report/", views.FamilyReport.as_view(), name="api-family-report"),
    path("classes/<int:pk>/graphemes/", views.GraphemeGrid.as_view(), name="api-class-graphemes"),
    path(
        "classes/<int:pk>/practice-groups/",
        views.PracticeGroups.as_view(),
        name="api-practice-groups",
    ),
    path(
        "classes/<int:pk>/family-reports/",
        views.FamilyReportsPrint.as_view(),
        name="api-family-reports",
    ),
]
