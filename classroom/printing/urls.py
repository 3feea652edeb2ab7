from django.urls import path

from classroom.printing import booklet_views, document_views, family_views, views, worksheet_views

urlpatterns = [
    path("worksheet/", worksheet_views.worksheet, name="worksheet"),
    path("worksheet/preview/", worksheet_views.worksheet_preview, name="worksheet-preview"),
    path("worksheet/teach/", worksheet_views.worksheet_teach, name="worksheet-teach"),
    path("worksheet/made/<slug:token>/", document_views.guest_document, name="guest-document"),
    path(
        "worksheet/made/<slug:token>/pdf/",
        document_views.guest_document_pdf,
        name="guest-document-pdf",
    ),
    path(
        "worksheet/made/<slug:token>/preview/",
        document_views.guest_document_preview,
        name="guest-document-preview",
    ),
    path("assignments/<int:pk>/print/", views.assignment_print, name="assignment-print"),
    path(
        "assignments/<int:pk>/print/preview/",
        views.assignment_preview,
        name="assignment-print-preview",
    ),
    path("series/<int:pk>/booklet/", booklet_views.booklet, name="series-booklet"),
    path(
        "series/<int:pk>/booklet/preview/",
        booklet_views.booklet_preview,
        name="series-booklet-preview",
    ),
    path("classes/<int:pk>/cards/", views.cards, name="class-cards"),
    path("classes/<int:pk>/cards/preview/", views.cards_preview, name="class-cards-preview"),
    path(
        "classes/<int:pk>/family-reports/", family_views.family_reports, name="class-family-reports"
    ),
    path(
        "classes/<int:pk>/family-reports/preview/",
        family_views.family_reports_preview,
        name="class-family-reports-preview",
    ),
    path("documents/<int:pk>/", document_views.document, name="document"),
    path("documents/<int:pk>/pdf/", document_views.document_pdf, name="document-pdf"),
    path("documents/<int:pk>/preview/", document_views.document_preview, name="document-preview"),
]
