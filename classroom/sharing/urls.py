"""The routes of sets. A shared link must keep working in every later release."""

from django.urls import path

from classroom.sharing import views

urlpatterns = [
    path("sets/", views.index, name="sets"),
    path("sets/<int:pk>/", views.detail, name="set"),
    path("sets/<int:pk>/file/", views.download, name="set-file"),
    path("sets/<int:pk>/link/", views.link, name="set-link"),
    path("sets/<int:pk>/rename/", views.rename, name="set-rename"),
    path("sets/<int:pk>/delete/", views.delete, name="set-delete"),
    path("sets/shared/<slug:token>/", views.shared, name="set-shared"),
    path("classes/<int:pk>/sets/new/", views.new_set, name="set-new"),
    path("classes/<int:pk>/sets/added/", views.added, name="set-added"),
]
