from django.urls import path

from classroom.assignments import (
    extension_views,
    ladder_views,
    sequence_views,
    views,
    word_list_views,
)

urlpatterns = [
    path("assign/", views.choose_class, name="assign"),
    path("classes/<int:pk>/", views.class_assignments, name="class"),
    path("classes/<int:pk>/assignments/new/", views.new_assignment, name="assignment-new"),
    path("assignments/<int:pk>/", ladder_views.ladders, name="assignment"),
    path("assignments/<int:pk>/progress/", ladder_views.progress, name="assignment-progress"),
    path("assignments/<int:pk>/ladders/", ladder_views.add, name="assignment-add"),
    path("assignments/<int:pk>/own-ladders/", ladder_views.own_ladders, name="assignment-own"),
    path(
        "assignments/<int:pk>/dismiss-changes/",
        ladder_views.dismiss_changes,
        name="assignment-dismiss-changes",
    ),
    path("assignments/<int:pk>/clues/", ladder_views.save_clues, name="assignment-clues"),
    path("assignments/<int:pk>/assign/", ladder_views.assign, name="assignment-assign"),
    path(
        "assignments/<int:pk>/searches/<int:job_id>/",
        ladder_views.answer_search,
        name="assignment-search",
    ),
    path("assignments/<int:pk>/options/", views.options, name="assignment-options"),
    path("assignments/<int:pk>/more-time/", extension_views.more_time, name="assignment-more-time"),
    path(
        "assignments/<int:pk>/more-time/<int:pupil_pk>/remove/",
        extension_views.take_back,
        name="assignment-more-time-remove",
    ),
    path("assignments/<int:pk>/release-key/", views.release_key, name="assignment-release-key"),
    path("assignments/<int:pk>/copy/", views.copy, name="assignment-copy"),
    path("assignments/<int:pk>/delete/", views.delete, name="assignment-delete"),
    path("assignments/<int:pk>/restore/", views.restore, name="assignment-restore"),
    path("puzzles/<int:pk>/change/", ladder_views.change_ladder, name="puzzle-change"),
    path("word-lists/", word_list_views.index, name="word-lists"),
    path("word-lists/<int:pk>/", word_list_views.detail, name="word-list"),
    path("word-lists/<int:pk>/download/", word_list_views.download, name="word-list-download"),
    path("word-lists/<int:pk>/offer/", word_list_views.offer, name="word-list-offer"),
    path("word-lists/<int:pk>/delete/", word_list_views.delete, name="word-list-delete"),
    path("sequences/", sequence_views.index, name="sequences"),
    path("sequences/<int:pk>/", sequence_views.detail, name="sequence"),
    path("sequences/<int:pk>/delete/", sequence_views.delete, name="sequence-delete"),
    path("clues/", word_list_views.clues, name="clues"),
    path("clues/<int:pk>/delete/", word_list_views.forget_clue, name="clue-delete"),
]
