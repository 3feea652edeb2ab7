"""The worksheet page, which needs no class and no account."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from classroom import kinds
from classroom.assignments.keys import FoundLadder, KeyNotes
from classroom.assignments.ladder_requests import FoundLadders, moves_for
from classroom.assignments.lessons import schemes_for
from classroom.assignments.spelling_overview import overview_of
from classroom.classes import regions
from classroom.errors import REFUSALS, Throttled, reason_for
from classroom.kinds import CARROLL, KINDS
from classroom.kinds.base import Kind
from classroom.languages import active_language
from classroom.models import Document, SchoolClass
from classroom.play import restrictions
from classroom.printing import free_sheets, responses
from classroom.printing.documents import GUEST_PAGES, order_document, order_guest_document
from classroom.printing.forms import PageForm
from classroom.printing.orders import Order
from classroom.printing.page import Printout
from classroom.printing.sheet_clues import SheetClues, check_clues, clue_warnings
from classroom.printing.sheet_forms import SheetPicker, SheetRulesForm
from classroom.printing.sheets import MAX_PAGES, Worksheet
from classroom.printing.word_fields import (
    BOXES,
    CLUE,
    WordField,
    box_fields,
    posted_fields,
    with_her_boxes,
)
from classroom.teaching.ladder_sets import Ladder
from classroom.teaching.pages import teach_ladders
from classroom.web import throttle
from classroom.web.access import current_pupil, current_teacher, open_page
from ladders import LEXICONS, MOVES, LibraryLadder
from ladders.languages import language_of
from ladders.library import ladder_named

# Searches and previews from one address, which may be a whole school's.
GUEST_REQUESTS_A_MINUTE = 600


def _refusal(request: HttpRequest) -> tuple[str, int] | None:
    if reason := restrictions.why_closed(current_pupil(request)):
        return reason, 403
    key = throttle.address_key("worksheet", request)
    if current_teacher(request) or throttle.attempt(key, limit=GUEST_REQUESTS_A_MINUTE, seconds=60):
        return None
    return str(restrictions.TOO_MANY), 429


def _address_of(kind: Kind) -> str:
    return reverse("worksheet", query=None if kind is CARROLL else {"kind": kind.name})


def _first_visit(request: HttpRequest) -> QueryDict:
    """The forms as if sent untouched, so that the page opens with a sheet to print."""
    region = regions.region_of(request)
    lexicon, paper = regions.lexicon_for(active_language(), region), regions.paper_for(region)
    if newest := SchoolClass.objects.visible_to(current_teacher(request)).order_by("-pk").first():
        lexicon, paper = newest.lexicon, newest.paper
    if request.GET.get("lexicon") in LEXICONS:
        lexicon = request.GET["lexicon"]
    kind = KINDS.get(request.GET.get("kind", ""), CARROLL)
    initial: dict[str, Any] = {"kind": kind.name, "lexicon": lexicon, "count": 4}
    initial["source"] = next(iter(kind.sources))
    initial |= {
        name: request.GET[name] for name in ("start", "end", "avoid") if name in request.GET
    }
    if "start" in initial or "end" in initial:
        initial["source"] = "words"
    if "keep_accents" in request.GET:
        initial["keep_accents"] = request.GET["keep_accents"].lower() in ("1", "on", "true")
    page = {"lexicon": lexicon, "paper": paper}
    if themed := _from_library(request, lexicon):
        kind, page["title"] = kinds.CLUE, themed.title
        initial |= {"kind": kind.name, "source": "words", "moves": list(MOVES), "hide_end": True}
        initial |= {"start": themed.written[0], "end": themed.written[-1]}
    data = QueryDict(mutable=True)
    picker = SheetPicker(initial=initial)
    for field in (*picker, *PageForm(None, kind, **page)):
        if field.initial is not None:
            values = field.initial if isinstance(field.initial, list) else [field.initial]
            data.setlist(field.name, [str(value) for value in values])
    if kind.asks_her_words:
        example = next((each for each in picker.offered_lists() if not each.statutory), None)
        if example is None:
            return data  # the sheet waits for her words
        data["spelling_list"], data["spelling"] = example.name, ", ".join(example.next_words)
    data["again"] = "replace"
    return data


def _from_library(request: HttpRequest, lexicon: str) -> LibraryLadder | None:
    slug = None if current_pupil(request) else request.GET.get("library")
    return ladder_named(slug, lexicon) if slug else None


def _picker(request: HttpRequest, data: QueryDict) -> SheetPicker:
    """With the extra moves ticked that her two words need."""
    schemes = schemes_for(current_teacher(request))
    picker = SheetPicker(data, schemes=schemes)
    if "again" in data and picker.is_valid():
        moves = moves_for(picker.ladder_kind, picker.rules(), picker.ladder_request())
        if moves:
            data.setlist("moves", moves)
            return SheetPicker(data, schemes=schemes)
    return picker


def _without_removed(data: QueryDict) -> QueryDict:
    keys = enumerate(data.getlist("keys"))
    data = data.copy()
    data.setlist("keys", [key for at, key in keys if data.get("remove") != str(at)])
    return data


def _signature(ladders: list[FoundLadder]) -> str:
    return ", ".join(" ".join(ladder.key) for ladder in ladders)


def _contents(
    request: HttpRequest, rules_form: SheetRulesForm, *, as_shown: bool = False
) -> tuple[list[FoundLadder], list[list[str]], dict[str, Any]]:
    """The sheet's ladders, their clues, and the page's options.

    With `as_shown`, it is refused unless its ladders are those that the page last listed.
    """
    data = request.POST
    form = PageForm(data, rules_form.ladder_kind)
    responses.require_valid(rules_form)
    responses.require_valid(form)
    check_clues(data.dict())
    ladders = free_sheets.read_ladders(rules_form, data.getlist("keys"))
    if not all(ladder.key for ladder in ladders):
        advice = _("These rules do not allow every ladder. Find new ladders, or change the rules.")
        raise ValidationError([advice, *free_sheets.why_missing(rules_form.rules(), ladders)])
    if as_shown and "shown" in data and data["shown"] != _signature(ladders):
        raise ValidationError(
            _("The new rules have changed a ladder. Look at the preview, then make the PDF.")
        )
    ladders = [with_her_boxes(rules_form.rules(), ladder, data.dict()) for ladder in ladders]
    known = _clues(request, rules_form, ladders)
    return ladders, [known.of(ladder.key) for ladder in ladders], form.cleaned_data


def _worksheet(
    request: HttpRequest, rules_form: SheetRulesForm, *, as_shown: bool = False
) -> Worksheet:
    contents = _contents(request, rules_form, as_shown=as_shown)
    return free_sheets.free_worksheet(rules_form, *contents)


def _clues(request: HttpRequest, form: SheetRulesForm, ladders: list[FoundLadder]) -> SheetClues:
    keys, teacher = [ladder.key for ladder in ladders], current_teacher(request)
    return SheetClues(form.ladder_kind, form.rules(), keys, request.POST.dict(), teacher)


def _rules_form(request: HttpRequest) -> SheetRulesForm:
    return SheetRulesForm(request.POST, schemes=schemes_for(current_teacher(request)))


def _order(request: HttpRequest, sheet: Worksheet) -> Order:
    return Order.for_worksheet(sheet, MAX_PAGES if current_teacher(request) else GUEST_PAGES)


def _place_order(request: HttpRequest) -> Document:
    sheet = _worksheet(request, _rules_form(request), as_shown=True)
    free_sheets.require_clues(sheet)
    order = _order(request, sheet)
    if teacher := current_teacher(request):
        return order_document(order, teacher)
    return order_guest_document(order, throttle.address_key("guest-pdf", request))


def _change_ladders(picker: SheetPicker, data: QueryDict) -> FoundLadders:
    """The sheet's ladders after the button that was pressed. A failed search changes nothing."""
    ladders = free_sheets.read_ladders(picker, data.getlist("keys"))
    found = picker.find() if "again" in data else None
    if found is None:
        return FoundLadders(ladders)
    if data["again"] == "add" or not any(ladder.key for ladder in found.ladders):
        there = [ladder.key for ladder in ladders]
        new = [ladder for ladder in found.ladders if not ladder.key or ladder.key not in there]
        try:
            free_sheets.check_count([*ladders, *new])
        except ValidationError as error:
            picker.add_error(None, error)
            new = []
        return FoundLadders([*ladders, *new], found.unused)
    return found


def _listed(
    request: HttpRequest, picker: SheetPicker, ladders: list[FoundLadder]
) -> list[tuple[FoundLadder, KeyNotes, list[WordField], list[WordField]]]:
    """Each ladder with its notes, and the fields for its clues and its sound boxes."""
    rules, posted, clues = picker.rules(), request.POST.dict(), _clues(request, picker, ladders)
    ladders = list(ladders)
    for at, ladder in enumerate(ladders):
        with suppress(ValidationError):  # the preview says what is wrong, and the field stays
            ladders[at] = with_her_boxes(rules, ladder, posted)
    return [
        (ladder, notes, clues.fields(ladder.key), box_fields(rules, ladder, posted))
        for ladder, notes in picker.with_notes(FoundLadders(ladders))
    ]


def _sheet(request: HttpRequest, picker: SheetPicker, data: QueryDict) -> dict[str, Any]:
    """The page's ladders. Only a search replaces the keys, so a rule can be changed back."""
    sheet: dict[str, Any] = {"keys": data.getlist("keys"), "shown": data.get("shown", "")}
    if not picker.is_valid():
        return sheet
    try:
        found = _change_ladders(picker, data)
    except ValidationError as error:
        picker.add_error(None, error)
        return sheet if len(sheet["keys"]) <= free_sheets.MAX_LADDERS else {"keys": []}
    ladders = found.ladders
    if "again" in data or "without" in data:
        sheet["impossible"] = [ladder for ladder in ladders if not ladder.key]
        ladders = [ladder for ladder in ladders if ladder.key]
        sheet["keys"] = [free_sheets.as_text(ladder) for ladder in ladders]
    language = language_of(picker.cleaned_data["lexicon"])
    kind, listed = picker.ladder_kind, _listed(request, picker, ladders)
    shows_clues = not kind.has_pictures or any(
        notes.unpictured for _ladder, notes, *_rest in listed
    )
    return sheet | {
        "rules": picker.rules(),
        "ladders": listed,
        "unused": found.unused,
        "has_model_clues": kind.has_clues and language.has_clues and shows_clues,
        "spelling": overview_of(picker.rules(), ladders),
        "shown": _signature(ladders),
    }


@open_page
def worksheet(request: HttpRequest) -> HttpResponse:
    if refusal := _refusal(request):
        return render(request, "printing/closed.html", {"reason": refusal[0]}, status=refusal[1])
    data = request.POST if request.method == "POST" else _first_visit(request)
    data = _without_removed(data)
    picker = _picker(request, data)
    form, status = PageForm(data, picker.ladder_kind), 200
    if "pdf" in data and form.is_valid():
        try:
            return redirect(_place_order(request))
        except ValidationError as error:
            form.add_error(None, error.messages)
            status = 429 if isinstance(error, Throttled) else 200
    context = {
        "picker": picker,
        "form": form,
        "tabs": [(kind, _address_of(kind)) for kind in KINDS.values()],
        "address": _address_of(picker.ladder_kind),
        **_sheet(request, picker, data),
    }
    context["unlisted_fields"] = (
        {} if context.get("ladders") else posted_fields(request.POST.dict(), CLUE, BOXES)
    )
    return render(request, "printing/worksheet.html", context, status=status)


@open_page
def worksheet_preview(request: HttpRequest) -> HttpResponse:
    """It takes a POST, so that no address in a proxy's log holds what a guest typed."""

    def printout() -> Printout:
        if refusal := _refusal(request):
            raise ValidationError(refusal[0])
        rules_form = _rules_form(request)
        sheet = _worksheet(request, rules_form)
        pages = _order(request, sheet).printout()
        return replace(pages, notes=[*clue_warnings(rules_form.rules(), sheet), *pages.notes])

    return responses.preview(request, printout)


@open_page
def worksheet_teach(request: HttpRequest) -> HttpResponse:
    """The sheet's ladders on the whole screen."""
    if current_pupil(request):
        raise Http404
    if request.method != "POST":
        return redirect("worksheet")
    if refusal := _refusal(request):
        return render(request, "printing/closed.html", {"reason": refusal[0]}, status=refusal[1])
    form = _rules_form(request)
    back = _address_of(form.ladder_kind)
    try:
        found, clues, page = _contents(request, form)
    except REFUSALS as error:
        messages.error(request, reason_for(error))
        return redirect(back)
    rules = {name: form.cleaned_data[name] for name in ("level", "avoid", "keep_accents")}
    first = request.POST.get("teach", "")[:3]
    return teach_ladders(
        request,
        form.ladder_kind,
        form.cleaned_data["lexicon"],
        page["title"] or str(form.ladder_kind.sheet_title),
        list(map(Ladder.of, found, clues)),
        back=back,
        first=int(first) if first.isdecimal() else 0,
        help_level=page["help_level"],
        **rules | form.kind_options(),
    )
