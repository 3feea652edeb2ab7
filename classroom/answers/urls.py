from django.urls import path

from classroom.answers import trial_views, views

urlpatterns = [
    path("my/", views.my_work, name="my-work"),
    path("my/assignments/<int:pk>/", views.my_assignment, name="my-assignment"),
    path("my/assignments/<int:pk>/<int:position>/", views.my_ladder, name="my-ladder"),
    path("puzzles/<int:pk>/try/", trial_views.try_ladder, name="puzzle-try"),
    path("go/<slug:token>/", views.go, name="go"),
]
