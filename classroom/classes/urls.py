from django.urls import path

from classroom.classes import merge_views, move_views, privacy_views, pupil_views, views
from classroom.classes.rosters import views as roster_views

urlpatterns = [
    path("classes/", views.classes, name="classes"),
    path("classes/new/", roster_views.new_class, name="class-new"),
    path("classes/<int:pk>/settings/", views.class_settings, name="class-settings"),
    path("classes/<int:pk>/pupil-pages/", views.pupil_pages, name="class-pupil-pages"),
    path("classes/<int:pk>/teachers/", views.add_teacher, name="class-add-teacher"),
    path(
        "classes/<int:pk>/teachers/<int:teacher_pk>/remove/",
        views.remove_teacher,
        name="class-remove-teacher",
    ),
    path("classes/<int:pk>/archive/", views.archive, name="class-archive"),
    path("classes/<int:pk>/delete/", views.delete, name="class-delete"),
    path("classes/<int:pk>/restore/", views.restore, name="class-restore"),
    path("classes/<int:pk>/export/", privacy_views.export_class, name="class-export"),
    path("classes/<int:pk>/erase/", privacy_views.erase_class, name="class-erase"),
    path("classes/<int:pk>/code/", pupil_views.join_board, name="class-code"),
    path("classes/<int:pk>/pupils/", pupil_views.pupils, name="class-pupils"),
    path("classes/<int:pk>/pupils/import/", roster_views.import_roster, name="class-import"),
    path("classes/<int:pk>/pupils/export/", roster_views.export_roster, name="class-roster"),
    path("classes/<int:pk>/pupils/move/", move_views.move, name="class-move-pupils"),
    path("classes/<int:pk>/pupils/leave/", move_views.leave, name="class-leave"),
    path("classes/<int:pk>/pupils/bring-back/", move_views.bring_back, name="class-bring-back"),
    path("classes/<int:pk>/groups/new/", pupil_views.new_group, name="group-new"),
    path("groups/<int:pk>/", pupil_views.edit_group, name="group"),
    path("groups/<int:pk>/delete/", pupil_views.delete_group, name="group-delete"),
    path("pupils/<int:pk>/", pupil_views.pupil_details, name="pupil"),
    path("pupils/<int:pk>/reset/", pupil_views.reset_sign_in, name="pupil-reset"),
    path("pupils/<int:pk>/unlock/", pupil_views.unlock, name="pupil-unlock"),
    path("pupils/<int:pk>/merge/", merge_views.merge, name="pupil-merge"),
    path("pupils/<int:pk>/export/", privacy_views.export_pupil, name="pupil-export"),
    path("pupils/<int:pk>/erase/", privacy_views.erase_pupil, name="pupil-erase"),
]
