"""The routes for a pupil's browser."""

from django.urls import path

from classroom.api.answers import views

urlpatterns = [
    path("my/assignments/", views.MyAssignments.as_view(), name="api-my-assignments"),
    path("my/puzzles/<int:pk>/open/", views.OpenPuzzle.as_view(), name="api-my-puzzle-open"),
    path("my/submissions/<int:pk>/events/", views.MyEvents.as_view(), name="api-my-events"),
    path("puzzles/<int:pk>/try/", views.TryPuzzle.as_view(), name="api-puzzle-try"),
    path("outbox/", views.Outbox.as_view(), name="api-outbox"),
]
