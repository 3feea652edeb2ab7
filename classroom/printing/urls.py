from django.urls import path

from classroom.unbuilt import unbuilt

urlpatterns = [
    path("worksheet/", unbuilt, name="worksheet"),
    path("assignments/<int:pk>/print/", unbuilt, name="assignment-print"),
    path("classes/<int:pk>/cards/", unbuilt, name="class-cards"),
]
