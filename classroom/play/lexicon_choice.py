"""Which word list a visitor plays with. It need not be the language of the pages."""

from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import get_language

from classroom.classes import regions
from classroom.models import Pupil, SchoolClass
from classroom.web.access import viewer
from ladders import LEXICONS

KEY = "lexicon"
YEAR = 365 * 24 * 3600


def chosen_lexicon(request: HttpRequest) -> str:
    """The link's, else the remembered one, else the class's, else the language of the pages."""
    user = viewer(request)
    remembered = request.session.get(KEY) if user else request.COOKIES.get(KEY)
    for name in (request.GET.get(KEY), remembered):
        if name and name in LEXICONS:
            return str(name)
    if isinstance(user, Pupil):
        return user.school_class.lexicon
    if newest := SchoolClass.objects.visible_to(user).order_by("-pk").first():
        return newest.lexicon
    return regions.lexicon_for(get_language(), regions.region_of(request))


def remember_lexicon(request: HttpRequest, response: HttpResponseBase) -> None:
    """A signed-in user's choice goes with the session, so the next pupil does not inherit it."""
    name = request.POST.get(KEY, "")
    if name not in LEXICONS:
        return
    if viewer(request) is None:
        response.set_cookie(KEY, name, max_age=YEAR, samesite="Lax", httponly=True)
    elif request.session.get(KEY) != name:
        request.session[KEY] = name
