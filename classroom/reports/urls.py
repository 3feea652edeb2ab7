from django.urls import path

from classroom.reports import answer_views, evidence_views, live_views, paper_views, report_views

urlpatterns = [
    path("assignments/<int:pk>/live/", live_views.live_board, name="assignment-live"),
    path("assignments/<int:pk>/projector/", live_views.projector, name="assignment-projector"),
    path("assignments/<int:pk>/answers/", answer_views.answers, name="assignment-answers"),
    path(
        "assignments/<int:pk>/answers/<int:pupil_pk>/<int:position>/",
        answer_views.answer,
        name="assignment-answer",
    ),
    path("assignments/<int:pk>/accept/", answer_views.accept_word, name="assignment-accept"),
    path("assignments/<int:pk>/paper/", paper_views.paper, name="assignment-paper"),
    path(
        "assignments/<int:pk>/paper/<int:pupil_pk>/",
        paper_views.paper_sheet,
        name="assignment-paper-sheet",
    ),
    path(
        "assignments/<int:pk>/paper/<int:pupil_pk>/<int:position>/",
        answer_views.paper_answer,
        name="assignment-paper-answer",
    ),
    path("submissions/<int:pk>/", answer_views.submission, name="submission"),
    path("submissions/<int:pk>/reopen/", answer_views.reopen, name="submission-reopen"),
    path("classes/<int:pk>/report/", report_views.class_report, name="class-report"),
    path("classes/<int:pk>/graphemes/", evidence_views.class_graphemes, name="class-graphemes"),
    path("classes/<int:pk>/follow-up/", report_views.follow_up, name="class-follow-up"),
    path("classes/<int:pk>/gradebook/", report_views.class_gradebook, name="class-gradebook"),
    path(
        "classes/<int:pk>/gradebook/csv/",
        report_views.gradebook_download,
        {"file_type": "csv"},
        name="class-gradebook-csv",
    ),
    path(
        "classes/<int:pk>/gradebook/xlsx/",
        report_views.gradebook_download,
        {"file_type": "xlsx"},
        name="class-gradebook-xlsx",
    ),
    path("pupils/<int:pk>/report/", report_views.pupil_report, name="pupil-report"),
]
