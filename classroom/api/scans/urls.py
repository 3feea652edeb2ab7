"""The routes of scans."""

from classroom.api.base import route
from classroom.api.scans.views import Pages, Pictures, Scans, Uploads, Words

urlpatterns = [
    route("classes/<int:pk>/scans/", Uploads, "class-scans", get="list", post="create"),
    route("classes/<int:pk>/scans/save/", Scans, "class-scans-save", post="save"),
    route("scans/<int:pk>/", Scans, "scan", get="retrieve", delete="destroy"),
    route("scanned-pages/<int:pk>/", Pages, "scanned-page", delete="destroy"),
    route("scanned-pages/<int:pk>/name/", Pages, "scanned-page-name", post="name_pupil"),
    route("scanned-pages/<int:pk>/use/", Pages, "scanned-page-use", post="use"),
    route("scanned-pages/<int:pk>/picture/", Pictures, "scanned-page-picture", get="page"),
    route("scanned-words/<int:pk>/decide/", Words, "scanned-word-decide", post="decide"),
    route("scanned-words/<int:pk>/picture/", Pictures, "scanned-word-picture", get="word"),
]
