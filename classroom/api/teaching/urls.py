"""The routes for teaching from the front."""

from django.urls import path

from classroom.api.teaching import views

urlpatterns = [
    path("assignments/<int:pk>/teach/", views.TaughtAssignment.as_view(), name="api-teach"),
    path("classes/<int:pk>/today/", views.Today.as_view(), name="api-today"),
    path("teach/calls/", views.Calls.as_view(), name="api-teach-calls"),
]
