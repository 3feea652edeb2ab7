from django.urls import path

from classroom.unbuilt import unbuilt

urlpatterns = [
    path("assignments/<int:pk>/live/", unbuilt, name="assignment-live"),
    path("assignments/<int:pk>/answers/", unbuilt, name="assignment-answers"),
    path("submissions/<int:pk>/", unbuilt, name="submission"),
    path("classes/<int:pk>/report/", unbuilt, name="class-report"),
    path("classes/<int:pk>/gradebook/", unbuilt, name="class-gradebook"),
    path("pupils/<int:pk>/report/", unbuilt, name="pupil-report"),
]
