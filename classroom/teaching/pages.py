"""The Teach page, for any view that has ladders to show."""

from collections.abc import Sequence
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from classroom.kinds.base import Kind
from classroom.models import SchoolClass
from classroom.teaching.ladder_sets import Ladder, LadderSet, unstored_set
from classroom.teaching.reveals import taught_set
from classroom.web.access import current_pupil


def teach_ladders(
    request: HttpRequest,
    kind: Kind,
    lexicon: str,
    title: str,
    ladders: Sequence[Ladder],
    *,
    back: str,
    first: int = 0,
    **options: Any,
) -> HttpResponse:
    """The page for ladders that have no stored row. Guard the view with `open_page`.

    "Close" leads `back`, `first` is the index of the ladder to open at, and `options` are fields
    of an assignment.
    """
    ladder_set = unstored_set(kind, lexicon, title, ladders, **options)
    return teach_page(request, ladder_set, back=back, first=first)


def teach_page(
    request: HttpRequest,
    ladder_set: LadderSet,
    *,
    back: str,
    first: int = 0,
    school_class: SchoolClass | None = None,
) -> HttpResponse:
    if current_pupil(request):  # it holds every answer
        raise Http404
    context = {
        "taught": taught_set(ladder_set),
        "kind": ladder_set.assignment.ladder_kind,
        "moves": ladder_set.assignment.moves,
        "school_class": school_class or ladder_set.assignment.school_class,
        "class_language": ladder_set.language,
        "back": back,
        "first": first if 0 <= first < len(ladder_set.ladders) else 0,
    }
    response = render(request, "teaching/teach.html", context)
    response["Cache-Control"] = "private, no-store"  # the next user of the device may be a pupil
    return response
