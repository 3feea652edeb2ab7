"""The library's routes."""

from django.urls import path

from classroom.library import views

_LADDER = "library/<slug:lexicon>/<slug:slug>/"

urlpatterns = [
    path("library/", views.browse, name="library"),
    path(_LADDER, views.preview, name="library-ladder"),
    path(f"{_LADDER}teach/", views.teach, name="library-teach"),
    path(f"{_LADDER}print/", views.print_ladder, name="library-print"),
    path(f"classes/<int:pk>/{_LADDER}", views.assign, name="library-assign"),
]
