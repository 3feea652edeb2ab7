"""The routes for teaching from the front."""

from django.urls import path

from classroom.teaching import views

urlpatterns = [
    path("assignments/<int:pk>/teach/", views.teach_assignment, name="assignment-teach"),
    path("puzzles/<int:pk>/teach/", views.teach_puzzle, name="puzzle-teach"),
    path("classes/<int:pk>/today/", views.teach_today, name="class-today"),
]
