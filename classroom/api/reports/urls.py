"""The routes for marking, reports and the gradebook."""

from django.urls import path

from classroom.api.reports import views

urlpatterns = [
    path("assignments/<int:pk>/submissions/", views.Submissions.as_view(), name="api-submissions"),
    path("assignments/<int:pk>/marks/", views.Marks.as_view(), name="api-marks"),
    path("assignments/<int:pk>/paper/", views.PaperAnswers.as_view(), name="api-paper"),
    path(
        "assignments/<int:pk>/paper/<int:pupil_pk>/",
        views.PaperSheet.as_view(),
        name="api-paper-sheet",
    ),
    path(
        "assignments/<int:pk>/refused-words/",
        views.RefusedWords.as_view(),
        name="api-refused-words",
    ),
    path("assignments/<int:pk>/accept/", views.AcceptedWords.as_view(), name="api-accept-word"),
    path("assignments/<int:pk>/live/", views.Live.as_view(), name="api-live"),
    path("assignments/<int:pk>/routes/", views.Routes.as_view(), name="api-routes"),
    path("submissions/<int:pk>/", views.OneSubmission.as_view(), name="api-submission"),
    path("submissions/<int:pk>/entries/", views.Entries.as_view(), name="api-submission-entries"),
    path("submissions/<int:pk>/reopen/", views.Reopen.as_view(), name="api-submission-reopen"),
    path("classes/<int:pk>/report/", views.ClassReport.as_view(), name="api-class-report"),
    path("classes/<int:pk>/follow-up/", views.FollowUps.as_view(), name="api-follow-up"),
    path("classes/<int:pk>/gradebook/", views.Gradebook.as_view(), name="api-gradebook"),
    path("classes/<int:pk>/gradebook/csv/", views.GradebookCsv.as_view(), name="api-gradebook-csv"),
    path(
        "classes/<int:pk>/gradebook/xlsx/", views.GradebookXlsx.as_view(), name="api-gradebook-xlsx"
    ),
    path("pupils/<int:pk>/report/", views.PupilReport.as_view(), name="api-pupil-report"),
]
