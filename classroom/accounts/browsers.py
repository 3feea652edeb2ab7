"""What the views of accounts share."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from classroom.accounts.devices import Device
from classroom.accounts.limits import DAY

DEVICE_COOKIE = "device"
P = ParamSpec("P")


def with_device(
    view: Callable[Concatenate[HttpRequest, Device, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    """Pass the device to the view, and store what it has learnt. It outlasts signing out."""

    @wraps(view)
    def wrapped(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        device = Device.from_cookie(request.COOKIES.get(DEVICE_COOKIE, ""))
        response = view(request, device, *args, **kwargs)
        response.set_cookie(
            DEVICE_COOKIE,
            device.cookie,
            max_age=365 * DAY,
            httponly=True,
            samesite="Lax",
            secure=settings.SESSION_COOKIE_SECURE,
        )
        return response

    return wrapped
