from django.urls import path

from classroom.unbuilt import unbuilt

urlpatterns = [
    path("setup/<slug:token>/", unbuilt, name="setup"),
    path("sign-in/", unbuilt, name="sign-in"),
    path("sign-out/", unbuilt, name="sign-out"),
    path("account/", unbuilt, name="account"),
    path("admin/", unbuilt, name="admin"),
    path("join/", unbuilt, name="join"),
    path("join/<str:code>/", unbuilt, name="join-class"),
    path("card/<slug:token>/", unbuilt, name="card"),
]
