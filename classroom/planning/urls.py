"""The routes of series and the week's plan."""

from django.urls import path

from classroom.planning import views, week_views

urlpatterns = [
    path("classes/<int:pk>/plan/", week_views.class_plan, name="class-plan"),
    path("classes/<int:pk>/series/new/", views.new_series, name="series-new"),
    path("series/<int:pk>/", views.series_page, name="series"),
    path("series/<int:pk>/assign/", views.assign_series, name="series-assign"),
    path("series/<int:pk>/delete/", views.delete_series, name="series-delete"),
    path("series/<int:pk>/restore/", views.restore_series, name="series-restore"),
    path("assignments/<int:pk>/swap-day/", views.swap_day, name="day-swap"),
    path("assignments/<int:pk>/drop-day/", views.drop_day, name="day-drop"),
    path("assignments/<int:pk>/move-day/", week_views.move_day, name="day-move"),
]
