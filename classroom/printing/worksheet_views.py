"""The worksheet page, which needs no class and no account."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from classroom.assignments.keys import FoundLadder
from classroom.assignments.ladder_requests import FoundLadders
from classroom.assignments.picker import LadderPicker, WordRulesForm
from classroom.classes import regions
from classroom.errors import Throttled
from classroom.languages import active_language
from classroom.models import Document, SchoolClass
from classroom.play import restrictions
from classroom.printing import free_sheets, responses
from classroom.printing.documents import GUEST_PAGES, order_document, order_guest_document
from classroom.printing.forms import PageForm
from classroom.printing.orders import Order
from classroom.printing.page import Printout
from classroom.printing.sheets import MAX_PAGES
from classroom.web import throttle
from classroom.web.access import current_pupil, current_teacher, open_page
from ladders import LEXICONS

# Searches and previews from one address, which may be a whole school's.
GUEST_REQUESTS_A_MINUTE = 600


def _refusal(request: HttpRequest) -> tuple[str, int] | None:
    if restrictions.sits_a_test(current_pupil(request)):
        return str(restrictions.CLOSED), 403
    key = throttle.address_key("worksheet", request)
    if current_teacher(request) or throttle.attempt(key, limit=GUEST_REQUESTS_A_MINUTE, seconds=60):
        return None
    return str(restrictions.TOO_MANY), 429


def _first_visit(request: HttpRequest) -> QueryDict:
    """The forms as if sent untouched, so that the page opens with a sheet to print."""
    region = regions.region_of(request)
    lexicon, paper = regions.lexicon_for(active_language(), region), regions.paper_for(region)
    if newest := SchoolClass.objects.visible_to(current_teacher(request)).order_by("-pk").first():
        lexicon, paper = newest.lexicon, newest.paper
    if request.GET.get("lexicon") in LEXICONS:
        lexicon = request.GET["lexicon"]
    initial: dict[str, Any] = {"lexicon": lexicon, "paper": paper, "count": 4}
    initial |= {
        name: request.GET[name] for name in ("start", "end", "avoid") if name in request.GET
    }
    if "start" in initial or "end" in initial:
        initial["source"] = "words"
    if "keep_accents" in request.GET:
        initial["keep_accents"] = request.GET["keep_accents"].lower() in ("1", "on", "true")
    data = QueryDict(mutable=True)
    for form in (LadderPicker(initial=initial), PageForm(initial=initial)):
        data.update({field.name: str(field.initial) for field in form if field.initial is not None})
    data["again"] = "replace"
    return data


def _without_removed(data: QueryDict) -> QueryDict:
    keys = enumerate(data.getlist("keys"))
    data = data.copy()
    data.setlist("keys", [key for at, key in keys if data.get("remove") != str(at)])
    return data


def _ladders_on_sheet(rules_form: WordRulesForm, data: QueryDict) -> list[FoundLadder]:
    rules, everyday = rules_form.rules(), rules_form.cleaned_data["prefer_everyday"]
    return [
        free_sheets.under_rules(rules, key, prefer_everyday=everyday)
        for key in free_sheets.read_keys(data.getlist("keys"))
    ]


def _signature(ladders: list[FoundLadder]) -> str:
    return ", ".join(" ".join(ladder.key) for ladder in ladders)


def _order(request: HttpRequest, *, as_shown: bool = False) -> Order:
    """With `as_shown`, it is refused unless its ladders are those that the page last listed."""
    data = request.POST
    rules_form, form = WordRulesForm(data), PageForm(data)
    responses.require_valid(rules_form)
    responses.require_valid(form)
    ladders = _ladders_on_sheet(rules_form, data)
    if not all(ladder.key for ladder in ladders):
        advice = _("These rules do not allow every ladder. Find new ladders, or change the rules.")
        raise ValidationError([advice, *free_sheets.why_missing(ladders)])
    if as_shown and "shown" in data and data["shown"] != _signature(ladders):
        raise ValidationError(
            _("The new rules have changed a ladder. Look at the preview, then make the PDF.")
        )
    sheet = free_sheets.free_worksheet(rules_form.rules(), ladders, form.cleaned_data)
    return Order.for_worksheet(sheet, MAX_PAGES if current_teacher(request) else GUEST_PAGES)


def _place_order(request: HttpRequest) -> Document:
    order = _order(request, as_shown=True)
    if teacher := current_teacher(request):
        return order_document(order, teacher)
    return order_guest_document(order, throttle.address_key("guest-pdf", request))


def _change_ladders(picker: LadderPicker, data: QueryDict) -> FoundLadders:
    """The sheet's ladders after the button that was pressed. A failed search changes nothing."""
    ladders = _ladders_on_sheet(picker, data)
    found = picker.find() if "again" in data else None
    if found is None:
        return FoundLadders(ladders)
    if data["again"] == "add" or not any(ladder.key for ladder in found.ladders):
        new = [ladder for ladder in found.ladders if ladder not in ladders]
        try:
            free_sheets.check_count([*ladders, *new])
        except ValidationError as error:
            picker.add_error(None, error)
            new = []
        return FoundLadders([*ladders, *new], found.unused)
    return found


def _sheet(picker: LadderPicker, data: QueryDict) -> dict[str, Any]:
    """The page's ladders. Only a search replaces the keys, so a rule can be changed back."""
    sheet: dict[str, Any] = {"keys": data.getlist("keys"), "shown": data.get("shown", "")}
    if not picker.is_valid():
        return sheet
    try:
        found = _change_ladders(picker, data)
    except ValidationError as error:
        picker.add_error(None, error)
        return {"keys": []}
    ladders = found.ladders
    if "again" in data or "without" in data:
        sheet["impossible"] = [ladder for ladder in ladders if not ladder.key]
        ladders = [ladder for ladder in ladders if ladder.key]
        sheet["keys"] = [" ".join(ladder.key) for ladder in ladders]
    return sheet | {
        "rules": picker.rules(),
        "ladders": picker.with_notes(FoundLadders(ladders)),
        "unused": found.unused,
        "shown": _signature(ladders),
    }


@open_page
def worksheet(request: HttpRequest) -> HttpResponse:
    if refusal := _refusal(request):
        return render(request, "printing/closed.html", {"reason": refusal[0]}, status=refusal[1])
    data = request.POST if request.method == "POST" else _first_visit(request)
    data = _without_removed(data)
    picker, form, status = LadderPicker(data), PageForm(data), 200
    if "pdf" in data and form.is_valid():
        try:
            return redirect(_place_order(request))
        except ValidationError as error:
            form.add_error(None, error.messages)
            status = 429 if isinstance(error, Throttled) else 200
    context = {"picker": picker, "form": form, **_sheet(picker, data)}
    return render(request, "printing/worksheet.html", context, status=status)


@open_page
def worksheet_preview(request: HttpRequest) -> HttpResponse:
    """It takes a POST, so that no address in a proxy's log holds what a guest typed."""

    def printout() -> Printout:
        if refusal := _refusal(request):
            raise ValidationError(refusal[0])
        return _order(request).printout()

    return responses.preview(request, printout)
