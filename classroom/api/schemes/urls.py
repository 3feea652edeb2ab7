"""The routes for phonics schemes and teachers' own sequences."""

from classroom.api.base import route
from classroom.api.schemes.views import Schemes, Sequences

urlpatterns = [
    route("schemes/", Schemes, "schemes", get="list"),
    route("sequences/", Sequences, "sequences", get="list", post="create"),
    route(
        "sequences/<int:pk>/",
        Sequences,
        "sequence",
        get="retrieve",
        patch="partial_update",
        delete="destroy",
    ),
]
