"""The routes for sets."""

from classroom.api.base import route
from classroom.api.sets.views import Sets

urlpatterns = [
    route("sets/", Sets, "sets", get="list", post="create"),
    route("sets/open/", Sets, "sets-open", post="open"),
    route("sets/<int:pk>/", Sets, "set", get="retrieve", patch="partial_update", delete="destroy"),
    route("sets/<int:pk>/file/", Sets, "set-file", get="file"),
    route("sets/<int:pk>/keep/", Sets, "set-keep", post="keep"),
    route("sets/<int:pk>/link/", Sets, "set-link", post="share", delete="stop_sharing"),
    route("sets/<int:pk>/use/", Sets, "set-use", post="use"),
]
