"""The routes for classes, pupils, groups and rosters."""

from django.urls import path

from classroom.api.classes import pupil_views as pupils
from classroom.api.classes import views as classes
from classroom.api.classes.pupil_views import Pupils
from classroom.api.classes.views import Classes

ONE = {"get": "retrieve", "patch": "partial_update"}

urlpatterns = [
    path("classes/", Classes.as_view({"get": "list", "post": "create"}), name="api-classes"),
    path("classes/<int:pk>/", Classes.as_view({**ONE, "delete": "destroy"}), name="api-class"),
    path(
        "classes/<int:pk>/archive/", Classes.as_view({"post": "archive"}), name="api-class-archive"
    ),
    path(
        "classes/<int:pk>/restore/", Classes.as_view({"post": "restore"}), name="api-class-restore"
    ),
    path("classes/<int:pk>/export/", Classes.as_view({"get": "export"}), name="api-class-export"),
    path("classes/<int:pk>/erase/", Classes.as_view({"post": "erase"}), name="api-class-erase"),
    path("classes/<int:pk>/teachers/", classes.ClassTeachers.as_view(), name="api-class-teachers"),
    path(
        "classes/<int:pk>/teachers/<int:teacher_pk>/",
        classes.ClassTeacher.as_view(),
        name="api-class-teacher",
    ),
    path("classes/<int:pk>/pupils/", pupils.ClassPupils.as_view(), name="api-class-pupils"),
    path("classes/<int:pk>/pupils/move/", pupils.PupilMove.as_view(), name="api-class-move-pupils"),
    path("classes/<int:pk>/groups/", pupils.ClassGroups.as_view(), name="api-class-groups"),
    path("classes/<int:pk>/roster/", pupils.Roster.as_view(), name="api-class-roster"),
    path(
        "classes/<int:pk>/roster/preview/",
        pupils.RosterPreview.as_view(),
        name="api-class-roster-preview",
    ),
    path("groups/<int:pk>/", pupils.OneGroup.as_view(), name="api-group"),
    path("pupils/<int:pk>/", Pupils.as_view({**ONE}), name="api-pupil"),
    path("pupils/<int:pk>/reset/", Pupils.as_view({"post": "reset"}), name="api-pupil-reset"),
    path("pupils/<int:pk>/unlock/", Pupils.as_view({"post": "unlock"}), name="api-pupil-unlock"),
    path("pupils/<int:pk>/leave/", Pupils.as_view({"post": "leave"}), name="api-pupil-leave"),
    path(
        "pupils/<int:pk>/bring-back/",
        Pupils.as_view({"post": "bring_back"}),
        name="api-pupil-bring-back",
    ),
    path("pupils/<int:pk>/merge/", Pupils.as_view({"post": "merge"}), name="api-pupil-merge"),
    path("pupils/<int:pk>/export/", Pupils.as_view({"get": "export"}), name="api-pupil-export"),
    path("pupils/<int:pk>/erase/", Pupils.as_view({"post": "erase"}), name="api-pupil-erase"),
]
