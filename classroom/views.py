"""The pages that belong to no feature."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from classroom.accounts.registration import is_claimed
from classroom.hosting.error_responses import forbidden, is_for_api
from classroom.languages import SITE_LANGUAGES, active_language
from classroom.models import Teacher
from classroom.web.access import current_pupil, current_teacher, viewer
from classroom.web.links import local_target
from classroom.web.middleware import LANGUAGE_KEY
from ladders import Rules, load_lexicon

YEAR = 365 * 24 * 3600


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if current_pupil(request):
        return redirect("my-work")
    if current_teacher(request):
        return redirect("classes")
    context = {
        "unclaimed": not is_claimed(),
        "example": SITE_LANGUAGES[active_language()].home_ladder,
        "rules": Rules(load_lexicon(active_language()), fold_diacritics=False),
    }
    return render(request, "site/home.html", context)


@require_POST
def set_language(request: HttpRequest) -> HttpResponse:
    response = redirect(local_target(request, "home"))
    code = request.POST.get("language", "")
    if code not in dict(settings.LANGUAGES):
        return response
    if viewer(request):
        request.session[LANGUAGE_KEY] = code
    else:
        response.set_cookie(settings.LANGUAGE_COOKIE_NAME, code, max_age=YEAR, samesite="Lax")
    if teacher := current_teacher(request):
        Teacher.objects.filter(pk=teacher.pk).update(language=code)
    return response


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if is_for_api(request):
        return forbidden(request)
    return render(request, "site/expired.html", status=403)
