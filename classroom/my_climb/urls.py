from django.urls import path

from classroom.my_climb import views

urlpatterns = [
    path("my/climb/", views.my_climb, name="my-climb"),
    path("my/climb/<int:pk>/", views.my_climb_ladder, name="my-climb-ladder"),
    # It searches, so it lies outside /my/, where the background process answers.
    path("climb/next/", views.go_on, name="my-climb-next"),
]
