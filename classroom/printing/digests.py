"""A digest of what is printed on each pupil's sheet or card."""

import json
from collections.abc import Callable
from dataclasses import astuple
from functools import cache, partial
from hashlib import sha256

from django.utils import translation

from classroom.printing import sentences
from classroom.printing.booklets import Booklet, Copy
from classroom.printing.cards import SignInCard, SignInCards
from classroom.printing.family_sheets import FamilySheets
from classroom.printing.rows import key_figure, pupil_figure
from classroom.printing.sheets import Sheet, Worksheet
from classroom.printing.spelling_sheets import spelling_figure


def digests_of(contents: Worksheet | SignInCards | FamilySheets | Booklet) -> dict[str, str]:
    """Each sheet's or card's digest, by pupil id, or under "" for a sheet that is nobody's."""
    if isinstance(contents, SignInCards):
        printed = {card.pupil: _on_card(contents, card) for card in contents.cards}
    elif isinstance(contents, FamilySheets):
        printed = {each.pupil: list(astuple(each)) for each in contents.sheets}
    elif isinstance(contents, Booklet):
        with translation.override(contents.style.language):
            on_sheet = cache(partial(_on_sheet, contents.style))
            printed = {copy.pupil: _in_copy(contents, copy, on_sheet) for copy in contents.copies}
    else:
        with translation.override(contents.language):
            printed = {sheet.pupil: _on_sheet(contents, sheet) for sheet in contents.sheets}
    return {
        str(pupil or ""): sha256(json.dumps(parts).encode()).hexdigest()[:32]
        for pupil, parts in printed.items()
    }


def _on_card(cards: SignInCards, card: SignInCard) -> list[object]:
    password = [card.words, *(label for label, _svg in card.pictures)]
    of_class = [cards.class_name, cards.class_code, cards.join_address, cards.language]
    return [card.name, card.link, *password, *of_class]


def _in_copy(booklet: Booklet, copy: Copy, on_sheet: Callable[[Sheet], object]) -> list[object]:
    days = [[str(day.date), day.title, day.has_strip, on_sheet(day.sheet)] for day in copy.days]
    return [booklet.style.title, booklet.class_name, copy.name, days]


def _on_sheet(worksheet: Worksheet, sheet: Sheet) -> list[object]:
    """What a sheet shows. A word that only the key shows counts only if the key is printed."""
    figures = []
    for ladder in sheet.ladders:
        figures.append(
            spelling_figure(ladder, 0, sheet.help, worksheet.capitals)
            if sheet.is_spelling
            else pupil_figure(ladder, 0, sheet.help, worksheet.spare, worksheet.capitals)
        )
        if worksheet.key:
            figures.append(key_figure(ladder, 0, worksheet.capitals, sentences.key_note(ladder)))
    rows: list[object] = [
        [row.cells, row.heavy, row.note + row.picture] for figure in figures for row in figure.rows
    ]
    instructions = worksheet.instructions or sentences.instructions(sheet, worksheet.spare)
    if worksheet.youngest or worksheet.adult_strip:  # tiles and strip are made from every word
        rows += [[rung.word for rung in ladder.rungs] for ladder in sheet.ladders]
    return [sheet.name, sheet.link, instructions, rows, [figure.caption for figure in figures]]
