"""The routes for the library."""

from django.urls import path

from classroom.api.library import views

urlpatterns = [
    path("library/", views.Library.as_view(), name="api-library"),
    path("classes/<int:pk>/library/", views.ClassLibrary.as_view(), name="api-class-library"),
]
