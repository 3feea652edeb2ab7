"""The routes of relays."""

from django.urls import path

from classroom.api.base import route
from classroom.api.relays.views import MyRunningRelay, MyTeam, Relays

urlpatterns = [
    path("my/relay/", MyRunningRelay.as_view(), name="api-my-running-relay"),
    path("my/relays/<int:pk>/", MyTeam.as_view(), name="api-my-relay"),
    route("classes/<int:pk>/relays/", Relays, "class-relays", get="list"),
    route("puzzles/<int:pk>/relays/", Relays, "puzzle-relays", post="create"),
    route("relays/<int:pk>/", Relays, "relay", get="retrieve"),
    route("relays/<int:pk>/start/", Relays, "relay-start", post="start"),
    route("relays/<int:pk>/end/", Relays, "relay-end", post="end"),
    route("relays/<int:pk>/skip/", Relays, "relay-skip", post="skip"),
    route("relays/<int:pk>/place/", Relays, "relay-place", post="place"),
]
