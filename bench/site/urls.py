from django.http import HttpRequest, JsonResponse
from django.urls import path
from django.utils import timezone

from classroom.models import Pupil, Throttle
from classroom.models.tokens import new_token
from classroom.urls import urlpatterns as product
from classroom.web.access import pupil_page


@pupil_page
def insert_one_row(request: HttpRequest, pupil: Pupil) -> JsonResponse:
    return JsonResponse({"id": Throttle.objects.create(key=new_token(), ends_at=timezone.now()).pk})


urlpatterns = [path("api/v1/my/submissions/bare/", insert_one_row), *product]
