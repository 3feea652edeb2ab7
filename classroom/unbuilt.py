from django.http import HttpRequest, HttpResponse


def unbuilt(request: HttpRequest, **kwargs: object) -> HttpResponse:
    return HttpResponse("Not built yet", status=501)
