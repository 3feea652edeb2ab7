"""The library's pages. They show keys, so no pupil gets in."""

from functools import wraps
from itertools import pairwise

from django.conf import settings
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from classroom.assignments import lifecycle
from classroom.assignments.library_drafts import class_rules, draft_from_library, library_options
from classroom.assignments.library_ladders import as_found, pairs_had, suits
from classroom.classes import regions
from classroom.display.board import move_in_words
from classroom.kinds import CLUE
from classroom.languages import active_language
from classroom.library.entries import Entry, entry_or_404, pattern_label, search
from classroom.library.forms import SearchForm
from classroom.library.sheets import worksheet_of
from classroom.models import SchoolClass, Teacher
from classroom.printing.documents import order_document, order_guest_document
from classroom.printing.orders import Order
from classroom.teaching.ladder_sets import Ladder
from classroom.teaching.pages import teach_ladders
from classroom.web import throttle
from classroom.web.access import P, View, current_pupil, current_teacher, open_page, teacher_page
from classroom.web.forms import refusal_as_message
from classroom.web.lookups import class_or_404, number_in
from ladders import LANGUAGES, LEXICONS, library_ladders
from ladders.languages import language_of
from ladders.library import library_rules

PAGE_SIZE = 24


def library_page(view: View[P]) -> View[P]:
    """For teachers and guests. It is not cached, since the device's next user may be a pupil."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        if current_pupil(request):
            reason = _("The library shows the answers, so it is for teachers.")
            return render(request, "site/closed.html", {"reason": reason}, status=403)
        return view(request, *args, **kwargs)

    return never_cache(open_page(guarded))


def _classes(request: HttpRequest) -> list[SchoolClass]:
    return list(SchoolClass.objects.visible_to(current_teacher(request)).in_use())


def _chosen_class(request: HttpRequest, classes: list[SchoolClass]) -> SchoolClass | None:
    """The one that the address names, or her only one."""
    named = (each for each in classes if each.pk == number_in(request, "class"))
    return classes[0] if len(classes) == 1 else next(named, None)


def _address(request: HttpRequest, entry: Entry) -> str:
    """Of the ladder's page, with the search that led to it."""
    return reverse("library-ladder", args=[entry.lexicon, entry.ladder.slug], query=request.GET)


@library_page
@require_safe
def browse(request: HttpRequest) -> HttpResponse:
    classes = _classes(request)
    school_class = _chosen_class(request, classes)
    usual, region = school_class or next(iter(classes), None), regions.region_of(request)
    # Each language has one library, which she gets in her own spelling.
    by_language = {code: regions.lexicon_for(code, region) for code in LANGUAGES}
    hers = usual.lexicon if usual else by_language[active_language()]
    lexicon = request.GET["lexicon"] if request.GET.get("lexicon") in LEXICONS else hers
    by_language |= {language_of(each).code: each for each in (hers, lexicon)}
    rules = class_rules(school_class, lexicon) if school_class else library_rules(lexicon)
    form = SearchForm(request.GET, lexicon)
    entries = search(rules, **form.cleaned_data) if form.is_valid() else []
    page = Paginator(entries, PAGE_SIZE).get_page(request.GET.get("page"))
    had, pattern = pairs_had(school_class) if school_class else (), form["pattern"].value()
    context = {
        "form": form,
        "lexicon": lexicon,
        "lexicons": [(by_language[code], name) for code, name in settings.LANGUAGES],
        "school_class": school_class,
        "page": page,
        "cards": [(entry, entry.ends in had, entry.patterns.get(pattern)) for entry in page],
        "left_out": sum(not suits(rules, ladder) for ladder in library_ladders(lexicon)),
    }
    return render(request, "library/browse.html", context)


@library_page
@require_safe
def preview(request: HttpRequest, lexicon: str, slug: str) -> HttpResponse:
    entry, classes = entry_or_404(lexicon, slug), _classes(request)
    ladder, chosen = entry.ladder, _chosen_class(request, classes)
    moves = [move_in_words(move) if move else "" for move in ladder.moves(entry.rules)]
    context = {
        "entry": entry,
        "ladder": ladder,
        "rules": entry.rules,
        "rungs": list(zip(pairwise(ladder.key), ladder.clues, moves, strict=True)),
        "patterns": [(pattern_label(name), words) for name, words in entry.patterns.items()],
        "school_class": chosen,
        "classes": [
            (each, entry.ends in pairs_had(each), suits(class_rules(each, lexicon), ladder))
            for each in sorted(classes, key=lambda each: each != chosen)
        ],
    }
    return render(request, "library/ladder.html", context)


@library_page
@require_safe
def teach(request: HttpRequest, lexicon: str, slug: str) -> HttpResponse:
    entry = entry_or_404(lexicon, slug)
    ladder, options = entry.ladder, library_options(lexicon)
    return teach_ladders(
        request,
        CLUE,
        lexicon,
        ladder.title,
        [Ladder.of(as_found(ladder), ladder.clues)],
        back=_address(request, entry),
        hide_end=True,
        moves=options["moves"],
        keep_accents=options["keep_accents"],
    )


@library_page
@require_POST
def print_ladder(request: HttpRequest, lexicon: str, slug: str) -> HttpResponse:
    entry, classes = entry_or_404(lexicon, slug), _classes(request)
    usual = _chosen_class(request, classes) or next(iter(classes), None)
    paper = usual.paper if usual else regions.paper_for(regions.region_of(request))
    with refusal_as_message(request):
        order = Order.for_worksheet(worksheet_of(entry, paper))
        if teacher := current_teacher(request):
            return redirect(order_document(order, teacher))
        return redirect(order_guest_document(order, throttle.address_key("guest-pdf", request)))
    return redirect(_address(request, entry))


@teacher_page
@require_POST
def assign(
    request: HttpRequest, teacher: Teacher, pk: int, lexicon: str, slug: str
) -> HttpResponse:
    """Give it to the whole class now, or with "draft" leave that to her."""
    entry, school_class = entry_or_404(lexicon, slug), class_or_404(teacher, pk)
    with refusal_as_message(request), transaction.atomic():
        draft = draft_from_library(teacher, school_class, entry.ladder, {"lexicon": lexicon})
        return redirect(draft if "draft" in request.POST else lifecycle.assign(teacher, draft))
    return redirect(_address(request, entry))
