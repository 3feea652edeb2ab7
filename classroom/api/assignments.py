"""The routes of assignments, ladders, jobs, word lists and clues."""

from typing import Any

from django.urls import URLPattern, path

from classroom.api.assignments_views import Assignments, Jobs, Puzzles, TeacherViewSet
from classroom.api.assignments_words import Clues, WordLists


def _route(url: str, view: type[TeacherViewSet[Any]], name: str, **actions: Any) -> URLPattern:
    return path(url, view.as_view(actions), name=f"api-{name}")


urlpatterns = [
    _route(
        "classes/<int:pk>/assignments/", Assignments, "class-assignments", get="list", post="create"
    ),
    _route(
        "assignments/<int:pk>/",
        Assignments,
        "assignment",
        get="retrieve",
        patch="partial_update",
        delete="destroy",
    ),
    _route("assignments/<int:pk>/assign/", Assignments, "assignment-assign", post="assign"),
    _route("assignments/<int:pk>/copy/", Assignments, "assignment-copy", post="copy"),
    _route("assignments/<int:pk>/restore/", Assignments, "assignment-restore", post="restore"),
    _route(
        "assignments/<int:pk>/dismiss-changes/",
        Assignments,
        "assignment-dismiss-changes",
        post="dismiss_changes",
    ),
    _route("assignments/<int:pk>/jobs/", Assignments, "assignment-jobs", get="jobs"),
    _route(
        "assignments/<int:pk>/puzzles/",
        Assignments,
        "assignment-puzzles",
        get="puzzles",
        post="add_puzzles",
    ),
    _route("puzzles/<int:pk>/", Puzzles, "puzzle", get="retrieve", delete="destroy"),
    _route("puzzles/<int:pk>/move/", Puzzles, "puzzle-move", post="move"),
    _route("puzzles/<int:pk>/key/", Puzzles, "puzzle-key", post="key"),
    _route("puzzles/<int:pk>/clues/", Puzzles, "puzzle-clues", post="clues"),
    _route("puzzles/<int:pk>/search/", Puzzles, "puzzle-search", post="search"),
    _route("puzzles/<int:pk>/swap/", Puzzles, "puzzle-swap", post="swap"),
    _route("puzzles/<int:pk>/release/", Puzzles, "puzzle-release", post="release"),
    _route("jobs/<int:pk>/", Jobs, "job", get="retrieve"),
    _route("jobs/<int:pk>/retry/", Jobs, "job-retry", post="retry"),
    _route("word-lists/", WordLists, "word-lists", get="list", post="create"),
    _route("word-lists/<int:pk>/", WordLists, "word-list", get="retrieve", delete="destroy"),
    _route("word-lists/<int:pk>/offer/", WordLists, "word-list-offer", post="offer"),
    _route("word-lists/<int:pk>/words/", WordLists, "word-list-words", get="words"),
    _route("clues/", Clues, "clues", get="list", post="create"),
    _route("clues/<int:pk>/", Clues, "clue", delete="destroy"),
]
