from django.urls import path

from classroom.unbuilt import unbuilt

urlpatterns = [
    path("classes/", unbuilt, name="classes"),
    path("classes/<int:pk>/pupils/", unbuilt, name="class-pupils"),
    path("classes/<int:pk>/settings/", unbuilt, name="class-settings"),
    path("pupils/<int:pk>/", unbuilt, name="pupil"),
    path("account/export/", unbuilt, name="account-export"),
    path("account/erase/", unbuilt, name="account-erase"),
]
