"""The routes for worksheets, packs and cards."""

from django.urls import path

from classroom.api.printing import views

urlpatterns = [
    path(
        "assignments/<int:pk>/print/", views.AssignmentPrint.as_view(), name="api-assignment-print"
    ),
    path("series/<int:pk>/booklet/", views.SeriesBooklet.as_view(), name="api-series-booklet"),
    path("classes/<int:pk>/cards/", views.CardsPrint.as_view(), name="api-class-cards"),
    path("worksheets/", views.Worksheets.as_view(), name="api-worksheets"),
    path("documents/", views.DocumentList.as_view(), name="api-documents"),
    path("documents/<int:pk>/", views.DocumentDetail.as_view(), name="api-document"),
    path("documents/<int:pk>/retry/", views.DocumentRetry.as_view(), name="api-document-retry"),
    path("documents/<int:pk>/pdf/", views.DocumentPdf.as_view(), name="api-document-pdf"),
]
