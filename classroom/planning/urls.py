"""The routes of series and the week's plan."""

from django.urls import path

from classroom.planning import views

urlpatterns = [
    path("series/<int:pk>/", views.series_page, name="series"),
]
