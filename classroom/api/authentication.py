"""A teacher's token, or the browser session of a teacher or a pupil."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import authentication, exceptions
from rest_framework.request import Request

from classroom.models import ApiToken
from classroom.web.access import viewer


class TokenAuthentication(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[Any, ApiToken]:
        token = ApiToken.objects.with_secret(key)
        if token is None:
            raise exceptions.AuthenticationFailed(_("This token is wrong or has been revoked."))
        return token.teacher, token


class BrowserAuthentication(authentication.SessionAuthentication):
    def authenticate(self, request: Request) -> tuple[Any, None] | None:
        user = viewer(request._request)
        if user is None:
            return None
        self.enforce_csrf(request)
        return user, None


class BrowserScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BrowserAuthentication
    name = "browserSession"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "apiKey", "in": "cookie", "name": "sessionid"}
