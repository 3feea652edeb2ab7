from django.urls import path

from classroom.play import tool_views, views

urlpatterns = [
    path("play/", views.home, name="play"),
    path("play/lexicon/", views.set_lexicon, name="play-lexicon"),
    path("play/daily/", views.daily, name="play-daily"),
    path("play/random/", views.random, name="play-random"),
    path("play/classics/", views.classics, name="play-classics"),
    path("play/challenge/", views.challenge, name="play-challenge"),
    path("play/how-to-solve/", views.how_to_solve, name="how-to-solve"),
    path("tools/solver/", tool_views.solver, name="solver"),
    path("tools/check/", tool_views.check, name="check-ladder"),
    path("tools/explore/", tool_views.explore, name="explore"),
    path("tools/longest/", tool_views.longest, name="longest"),
]
