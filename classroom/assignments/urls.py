from django.urls import path

from classroom.unbuilt import unbuilt

urlpatterns = [
    path("classes/<int:pk>/", unbuilt, name="class"),
    path("classes/<int:pk>/assignments/new/", unbuilt, name="assignment-new"),
    path("assignments/<int:pk>/", unbuilt, name="assignment"),
    path("assign/", unbuilt, name="assign"),
    path("word-lists/", unbuilt, name="word-lists"),
]
