"""The routes for free play and the open tools."""

from django.urls import path

from classroom.api.play import views

urlpatterns = [
    path("play/games/", views.Games.as_view(), name="api-play-games"),
    path("play/moves/", views.Moves.as_view(), name="api-play-moves"),
    path("play/stats/", views.Stats.as_view(), name="api-play-stats"),
    path("play/classics/", views.Classics.as_view(), name="api-play-classics"),
    path("tools/solver/", views.Solver.as_view(), name="api-solver"),
    path("tools/check/", views.Checker.as_view(), name="api-check-ladder"),
    path("tools/explore/", views.Explorer.as_view(), name="api-explore"),
    path("tools/longest/", views.Longest.as_view(), name="api-longest"),
]
