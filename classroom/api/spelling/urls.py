"""The routes for spelling sets."""

from django.urls import path

from classroom.api.spelling import views

urlpatterns = [
    path(
        "classes/<int:pk>/spelling-lists/", views.SpellingLists.as_view(), name="api-spelling-lists"
    ),
    path("assignments/<int:pk>/spelling/", views.SpellingSet.as_view(), name="api-spelling-set"),
]
