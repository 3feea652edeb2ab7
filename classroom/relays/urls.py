from django.urls import path

from classroom.relays import pupil_views, views

urlpatterns = [
    path("puzzles/<int:pk>/relay/", views.new_relay, name="relay-new"),
    path("relays/<int:pk>/", views.projector, name="relay"),
    path("relays/<int:pk>/control/", views.control, name="relay-control"),
    path("my/relays/", pupil_views.my_invitation, name="my-relay-invitation"),
    path("my/relays/<int:pk>/", pupil_views.my_relay, name="my-relay"),
]
