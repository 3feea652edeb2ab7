"""The routes of scans."""

from django.urls import path

from classroom.scans import views

urlpatterns = [
    path("classes/<int:pk>/scans/", views.scans, name="class-scans"),
    path("classes/<int:pk>/scans/save/", views.save, name="class-scans-save"),
    path("classes/<int:pk>/scans/remove/", views.remove_all, name="class-scans-remove"),
    path("scans/<int:pk>/remove/", views.remove_scan, name="scan-remove"),
    path("scanned-pages/<int:pk>/", views.change_page, name="scanned-page"),
    path("scanned-words/<int:pk>/", views.word, name="scanned-word"),
]
