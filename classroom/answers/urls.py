from django.urls import path

from classroom.unbuilt import unbuilt

urlpatterns = [
    path("my/", unbuilt, name="my-work"),
    path("go/<slug:token>/", unbuilt, name="go"),
]
