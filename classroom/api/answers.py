from django.urls import path

from classroom.unbuilt import unbuilt

urlpatterns = [path("outbox/", unbuilt, name="api-outbox")]
