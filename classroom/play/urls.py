from django.urls import path

from classroom.unbuilt import unbuilt

urlpatterns = [
    path("play/", unbuilt, name="play"),
    path("tools/solver/", unbuilt, name="solver"),
]
