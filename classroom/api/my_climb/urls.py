"""The routes of My climb. Making a ladder searches, so that route lies outside my/."""

from django.urls import path

from classroom.api.my_climb import views

urlpatterns = [
    path("my/climb/", views.MyClimb.as_view(), name="api-my-climb"),
    path("my/climb/<int:pk>/events/", views.ClimbEvents.as_view(), name="api-my-climb-events"),
    path("climb/next/", views.NextLadder.as_view(), name="api-my-climb-next"),
    path("classes/<int:pk>/climb/", views.ClassClimb.as_view(), name="api-class-climb"),
]
