"""The routes of series and of a class's plan."""

from classroom.api.base import route
from classroom.api.series.views import Planning, SeriesViews

urlpatterns = [
    route("classes/<int:pk>/series/", SeriesViews, "class-series", get="list", post="create"),
    route("series/<int:pk>/", SeriesViews, "series", get="retrieve", delete="destroy"),
    route("series/<int:pk>/assign/", SeriesViews, "series-assign", post="assign"),
    route(
        "series/<int:pk>/assign-to-classes/",
        SeriesViews,
        "series-assign-to-classes",
        post="assign_to_classes",
    ),
    route("series/<int:pk>/restore/", SeriesViews, "series-restore", post="restore"),
    route("classes/<int:pk>/plan/", Planning, "class-plan", get="week"),
    route(
        "classes/<int:pk>/holidays/",
        Planning,
        "class-holidays",
        get="holidays",
        patch="set_holidays",
    ),
    route("assignments/<int:pk>/move-day/", Planning, "day-move", post="move_day"),
    route("assignments/<int:pk>/swap-day/", Planning, "day-swap", post="swap_day"),
]
