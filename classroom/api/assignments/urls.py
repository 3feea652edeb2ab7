"""The routes for assignments, ladders and jobs."""

from classroom.api.assignments.views import Assignments, Jobs, Puzzles
from classroom.api.base import route

urlpatterns = [
    route(
        "classes/<int:pk>/assignments/", Assignments, "class-assignments", get="list", post="create"
    ),
    route(
        "assignments/<int:pk>/",
        Assignments,
        "assignment",
        get="retrieve",
        patch="partial_update",
        delete="destroy",
    ),
    route("assignments/<int:pk>/assign/", Assignments, "assignment-assign", post="assign"),
    route(
        "assignments/<int:pk>/assign-to-classes/",
        Assignments,
        "assignment-assign-to-classes",
        post="assign_to_classes",
    ),
    route(
        "assignments/<int:pk>/extensions/",
        Assignments,
        "assignment-extensions",
        get="extensions",
        post="extend",
    ),
    route(
        "assignments/<int:pk>/extensions/<int:pupil_pk>/",
        Assignments,
        "assignment-extension",
        delete="remove_extension",
    ),
    route("assignments/<int:pk>/copy/", Assignments, "assignment-copy", post="copy"),
    route("assignments/<int:pk>/restore/", Assignments, "assignment-restore", post="restore"),
    route(
        "assignments/<int:pk>/dismiss-changes/",
        Assignments,
        "assignment-dismiss-changes",
        post="dismiss_changes",
    ),
    route("assignments/<int:pk>/jobs/", Assignments, "assignment-jobs", get="jobs"),
    route(
        "assignments/<int:pk>/puzzles/",
        Assignments,
        "assignment-puzzles",
        get="puzzles",
        post="add_puzzles",
    ),
    route("puzzles/<int:pk>/", Puzzles, "puzzle", get="retrieve", delete="destroy"),
    route("puzzles/<int:pk>/move/", Puzzles, "puzzle-move", post="move"),
    route("puzzles/<int:pk>/key/", Puzzles, "puzzle-key", post="key"),
    route("puzzles/<int:pk>/splits/", Puzzles, "puzzle-splits", post="splits"),
    route("puzzles/<int:pk>/clues/", Puzzles, "puzzle-clues", post="clues"),
    route("puzzles/<int:pk>/search/", Puzzles, "puzzle-search", post="search"),
    route("puzzles/<int:pk>/swap/", Puzzles, "puzzle-swap", post="swap"),
    route("puzzles/<int:pk>/release/", Puzzles, "puzzle-release", post="release"),
    route("jobs/<int:pk>/", Jobs, "job", get="retrieve"),
    route("jobs/<int:pk>/retry/", Jobs, "job-retry", post="retry"),
]
