"""The worksheet that a request to the API describes."""

from typing import Any

from django.core.exceptions import ValidationError

from classroom.assignments import keys, ladder_requests
from classroom.assignments.ladder_requests import LadderRequest
from classroom.assignments.lessons import lesson_or_refusal, schemes_for, suited_to
from classroom.models import Teacher
from classroom.printing import free_sheets, responses
from classroom.printing.forms import PageForm
from classroom.printing.sheet_clues import SheetClues
from classroom.printing.sheet_forms import SheetRulesForm
from classroom.printing.sheets import Worksheet
from classroom.printing.word_fields import CLUE, field_name


def _rules_form(given: dict[str, Any], teacher: Teacher) -> SheetRulesForm:
    """The page's form, with the lesson chosen and amended as on the page."""
    if "lesson" not in given:
        return SheetRulesForm(given)
    lesson, schemes = lesson_or_refusal(teacher, given["lesson"]), schemes_for(teacher)
    scheme = next(each.name for each in schemes if lesson in each.lessons)
    chosen = {"scheme": scheme, f"lesson-{scheme}": lesson.name}
    if "graphemes" in given:
        chosen["ticks_for"] = lesson.name
    return SheetRulesForm(given | chosen, schemes=schemes)


def worksheet_from(given: dict[str, Any], teacher: Teacher) -> Worksheet:
    """`given` is what a WorksheetSerializer has validated."""
    form = _rules_form(given, teacher)
    responses.require_valid(form)
    kind, rules, everyday = form.ladder_kind, form.rules(), given["prefer_everyday"]

    def ladder(start: str, end: str, key: list[str], clues: object) -> keys.FoundLadder:
        if objection := kind.objection_to("typed" if key else "words", ""):
            raise ValidationError(objection)
        if key:
            written = keys.with_ends(rules, key, start, end, always=True)
            return keys.typed_key(rules, keys.checked_key(rules, written))
        return ladder_requests.between(kind, rules, start, end, prefer_everyday=everyday)

    ladders = [ladder(**each) for each in given["ladders"]]
    if "find" in given:
        wish = given["find"]
        if kind.by_sound and "lesson" in given:
            wish = suited_to(form.lesson, wish)
        asked = ladder_requests.check_request(kind, rules, LadderRequest(**wish))
        more = ladder_requests.find(kind, rules, asked, prefer_everyday=everyday)
        if kind.asks_her_words and more.unused:  # no answer could tell her what was left out
            raise ValidationError([f"{each['word']}: {each['why']}" for each in more.unused])
        ladders += more.ladders
    free_sheets.check_count(ladders)
    for_any = {rules.identity(word): clue for word, clue in given["clues"].items()}
    written = {
        field_name(CLUE, found.key, word): for_any[rules.identity(word)]
        for found in ladders
        for word in found.key[1:]
        if rules.identity(word) in for_any
    } | {
        field_name(CLUE, found.key, rules.spelling(word)): clue
        for found, each in zip(ladders, given["ladders"], strict=False)
        for word, clue in each["clues"].items()
        if found.key
    }
    known = SheetClues(kind, rules, [each.key for each in ladders], written, teacher)
    clues = [known.of(each.key) for each in ladders]
    options = PageForm(kind=kind).defaults() | given
    worksheet = free_sheets.free_worksheet(form, ladders, clues, options)
    free_sheets.require_clues(worksheet)
    return worksheet
