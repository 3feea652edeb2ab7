"""Worksheets, packs and cards, from what the database holds about a class."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, cast

from django.contrib.staticfiles import finders
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_noop

from classroom.assignments.missed_words import returning_words
from classroom.assignments.rules import rules_of
from classroom.classes.passwords import picture_password_of
from classroom.display.page_layout import Origin
from classroom.display.tiles import as_written
from classroom.models import Assignment, Pupil, Puzzle, SchoolClass
from classroom.names.labels import distinct_names
from classroom.printing.cards import SignInCard, SignInCards
from classroom.printing.sheets import (
    MAX_PAGES,
    CannotPrint,
    Help,
    NothingToPrint,
    Paper,
    PrintedLadder,
    Sheet,
    Worksheet,
    check_page_count,
    page_options,
    printed_ladder,
)
from ladders import Message

_LEFT_OUT: dict[str, str] = {
    Puzzle.Status.UNCLUED: gettext_noop(
        "The ladder from “%(start)s” to “%(end)s” is left out, since it lacks a clue."
    ),
    Puzzle.Status.HELD: gettext_noop(
        "The ladder from “%(start)s” to “%(end)s” is left out until you release it."
    ),
    Puzzle.Status.IMPOSSIBLE: gettext_noop(
        "The ladder from “%(start)s” to “%(end)s” is left out, since it has no key."
    ),
}


def assignment_worksheet(
    assignment: Assignment,
    options: dict[str, Any],
    site_url: str,
    *,
    stand_ins: bool = False,
    missed_words: bool = True,
) -> Worksheet:
    """`options` are those of a valid AssignmentPrintForm.

    Only ladders that are ready are on it: `left_out` names the others. With `stand_ins`, a pupil
    who has not yet been dealt a ladder gets its pattern, which is the same size: enough to tell
    whether the pack will fit or has changed, and not for printing.
    """
    shared = list(assignment.puzzles.filter(pupil=None))
    rules = rules_of(assignment)

    @translation.override(assignment.school_class.language)  # its notes are for the pupils
    def ladder(puzzle: Puzzle) -> PrintedLadder:
        printed = printed_ladder(
            assignment.ladder_kind,
            as_written(rules, puzzle),
            puzzle.key,
            typed=puzzle.typed,
            clues=puzzle.clues,
            hide_end=assignment.hide_end,
            reading_steps=assignment.reading_steps,
            shortest_steps=puzzle.result.shortest_steps,
            shortest_count=puzzle.result.count,
        )
        origin = Origin(assignment.pk, puzzle.pk, puzzle.position, tuple(puzzle.key))
        return replace(printed, origin=origin)

    patterns = {p.position: ladder(p) for p in shared if p.status == Puzzle.Status.READY}
    link = site_url + reverse("go", args=[assignment.link_token]) if options["qr_code"] else ""
    if not options["pack"]:
        help = options["help_level"] or assignment.help_level
        sheets = [Sheet(tuple(patterns.values()), cast(Help, help), link=link)]
    else:
        pupils = _audience(assignment)
        own: dict[int | None, dict[int, PrintedLadder]] = defaultdict(dict)
        if assignment.own_ladders:
            dealt = assignment.puzzles.filter(pupil__isnull=False, status=Puzzle.Status.READY)
            for puzzle in dealt:
                own[puzzle.pupil_id][puzzle.position] = ladder(puzzle)
        returning = (
            returning_words(assignment, [pupil.pk for pupil in pupils]) if missed_words else {}
        )
        names, sheets = distinct_names(assignment.school_class.pupils.present()), []
        for pupil in pupils:
            if assignment.own_ladders and not stand_ins and patterns.keys() - own[pupil.pk]:
                raise CannotPrint(
                    gettext_noop(
                        "Some pupils have not been dealt their own ladders yet. "
                        "Making the PDF deals them."
                    )
                )
            ladders = tuple(own[pupil.pk].get(at, pattern) for at, pattern in patterns.items())
            if ladders and pupil.pk in returning:
                ladders += (replace(ladder(returning[pupil.pk]), is_missed_words=True),)
            help = options["help_level"] or assignment.help_level_for(pupil)
            sheets.append(Sheet(ladders, cast(Help, help), names[pupil.pk], link, pupil.pk))
    language = assignment.school_class.language
    return Worksheet(tuple(sheets), language=language, **page_options(options))


def require_solved(assignment: Assignment) -> None:
    if assignment.puzzles.filter(pupil=None, status=Puzzle.Status.SOLVING).exists():
        raise CannotPrint(
            gettext_noop("The ladders are still being solved. Try again in a moment.")
        )


def left_out(assignment: Assignment) -> list[Message]:
    """A note for each ladder that is on no sheet. Pupils do not get these online either."""

    def ends(puzzle: Puzzle) -> dict[str, str]:
        shown = as_written(assignment.display_rules, puzzle).shown
        return {"start": shown(puzzle.start), "end": shown(puzzle.end)}

    return [
        Message(_LEFT_OUT[puzzle.status], ends(puzzle))
        for puzzle in assignment.puzzles.filter(pupil=None, status__in=_LEFT_OUT)
    ]


def _audience(assignment: Assignment) -> list[Pupil]:
    pupils = list(assignment.audience().prefetch_related("groups")[: MAX_PAGES + 1])
    check_page_count(len(pupils), MAX_PAGES)
    if not pupils:
        raise NothingToPrint(gettext_noop("There is no pupil to print for. Add pupils first."))
    return pupils


def class_cards(school_class: SchoolClass, pupil_id: int | None, site_url: str) -> SignInCards:
    pupils = list(school_class.pupils.present())
    names = distinct_names(pupils)

    def card(pupil: Pupil) -> SignInCard:
        link = site_url + reverse("card", args=[pupil.card_token])
        if school_class.sign_in == SchoolClass.SignIn.WORDS:
            return SignInCard(names[pupil.pk], link, words=pupil.word_password, pupil=pupil.pk)
        pictures = tuple((str(each.label), _svg(each.path)) for each in picture_password_of(pupil))
        return SignInCard(names[pupil.pk], link, pictures=pictures, pupil=pupil.pk)

    with translation.override(school_class.language):
        cards = [card(pupil) for pupil in pupils if pupil_id in (None, pupil.pk)]
    return SignInCards(
        cards,
        school_class.name,
        school_class.code,
        site_url + reverse("join"),
        school_class.language,
        cast(Paper, school_class.paper),
    )


@cache
def _svg(static_path: str) -> str:
    return Path(str(finders.find(static_path))).read_text(encoding="utf-8")
