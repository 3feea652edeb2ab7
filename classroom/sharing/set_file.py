"""The file in which a set is stored and travels. docs/sharing.md describes it.

Every file that a release has written must open for ever. A new field or kind needs a new VERSION,
so that an older installation can say why it cannot open the file.
"""

import json
import re
import unicodedata
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from classroom.assignments.clues import MAX_CLUE_LENGTH
from classroom.assignments.keys import MAX_KEY_WORDS
from classroom.assignments.ladder_edits import MAX_WORDS_WITHOUT
from classroom.assignments.ladder_requests import MAX_LADDERS
from classroom.assignments.options import settle_options
from classroom.assignments.spelling_sets import MAX_WORDS as MAX_SPELLING_WORDS
from classroom.assignments.times import FIRST_YEAR, LAST_YEAR
from classroom.assignments.titles import MAX_TITLE_LENGTH
from classroom.assignments.typed_ladders import is_word
from classroom.errors import Refusal
from classroom.hosting.request_checks import Unacceptable, check_json
from classroom.kinds import KINDS
from classroom.kinds.base import Kind
from classroom.kinds.spelling import MAX_CHARACTERS
from classroom.models import Assignment, HelpLevel, Puzzle
from classroom.models.solutions import Recipe
from classroom.sharing.contents import (
    MAX_ASSIGNMENTS,
    MAX_NAME_LENGTH,
    MAX_SET_LADDERS,
    MAX_WORD_LISTS,
    Contents,
    Item,
    OwnWords,
)
from classroom.sharing.shapes import (
    Misshapen,
    Shape,
    fields_of,
    flag,
    inside,
    list_of,
    matching,
    not_allowed,
    one_of,
    or_null,
    text,
)
from classroom.web.forms import MAX_LISTED_WORDS
from ladders import LANGUAGES, LEVELS, LEXICONS, MAX_LETTERS, MIN_LETTERS, MOVES, fold, normalize
from ladders.generate.chains import AIMS
from ladders.imports.word_lists import MAX_WORDS
from ladders.languages import language_of
from ladders.phonics.boxes import spell
from ladders.phonics.schemes import built_in_schemes, find_lesson

FORMAT = "laddergram-set"
VERSION = 1
MAX_BYTES = 12 * 2**20
MAX_MARKS = 1_000_000  # commas, brackets and quotation marks, which cost memory once parsed

_PLAIN_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
_SPELLING_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*'?")
_GRAPHEME = re.compile(r"[^\W\d_][\w=-]{0,20}")


def _is_plain(word: str) -> bool:
    return len(word) <= MAX_LETTERS and word == word.lower() and bool(_PLAIN_WORD.fullmatch(word))


def _is_spelling(word: str) -> bool:
    return len(word) <= MAX_CHARACTERS and bool(_SPELLING_WORD.fullmatch(word))


def _words(limit: int) -> Shape:
    return list_of(matching(_is_spelling), limit)


def _moment(value: Any) -> datetime:
    with suppress(TypeError, ValueError):
        moment = datetime.fromisoformat(value).replace(second=0, microsecond=0)
        if moment.tzinfo is None and FIRST_YEAR <= moment.year <= LAST_YEAR:
            return moment
    raise not_allowed(value)


def _as_given(value: Any) -> Any:
    """For a field that is checked later, against the others."""
    return value


_graphemes = list_of(matching(_GRAPHEME.fullmatch), 500)
# Fields of an Assignment.
OPTIONS: dict[str, Shape] = {
    "title": text(MAX_TITLE_LENGTH),
    "note": text(500),
    "kind": one_of(KINDS),
    "lexicon": one_of(LEXICONS),
    "level": one_of(LEVELS),
    "keep_accents": flag,
    "prefer_everyday": flag,
    "avoid": _words(MAX_LISTED_WORDS),
    "allowed": _words(MAX_LISTED_WORDS),
    "moves": list_of(one_of(MOVES), len(MOVES)),
    "graphemes": _graphemes,
    "lesson": text(60),
    "blends": or_null(flag),
    "held_back": list_of(text(30), 500),
    "hide_end": flag,
    "reading_steps": flag,
    "missed_words_return": flag,
    "mode": one_of(Assignment.Mode.values),
    "hints": flag,
    "help_level": one_of(HelpLevel.values),
    "strict_marks": flag,
    "key_release": one_of([Assignment.KeyRelease.HIDDEN, Assignment.KeyRelease.AFTER_HAND_IN]),
    "own_ladders": flag,
}
# Fields of a Puzzle, and of its Recipe.
LADDER: dict[str, Shape] = {
    "key": list_of(matching(lambda w: not w or _is_spelling(w)), MAX_SPELLING_WORDS + 1, least=2),
    "clues": list_of(text(MAX_CLUE_LENGTH), MAX_SPELLING_WORDS),
    "typed": flag,
    "names": _words(MAX_SPELLING_WORDS),
    "splits": _as_given,
}
RECIPE: dict[str, Shape] = {
    "keeps_key": flag,
    "spared": _words(MAX_SPELLING_WORDS),
    "aim": one_of(["", *AIMS]),
    "practise": _graphemes,
    "focus": _graphemes,
    "nonsense": flag,
    "spelling": _words(MAX_SPELLING_WORDS),
    "without": _words(MAX_WORDS_WITHOUT),
}


def write_file(contents: Contents) -> bytes:
    word_lists = contents.word_lists

    def assignment(item: Item) -> dict[str, Any]:
        return {
            **{name: getattr(item.assignment, name) for name in OPTIONS},
            "word_list": item.own_words and word_lists.index(item.own_words) + 1,
            "opens": item.opens and item.opens.isoformat(timespec="minutes"),
            "due": item.due and item.due.isoformat(timespec="minutes"),
            "ladders": list(map(_ladder_fields, item.puzzles)),
        }

    document = {
        "format": FORMAT,
        "version": VERSION,
        "name": contents.name,
        "assignments": list(map(assignment, contents.items)),
        "word_lists": [{**vars(each), "words": " ".join(each.words)} for each in word_lists],
    }
    return json.dumps(document, ensure_ascii=False, indent=1).encode()


def _ladder_fields(puzzle: Puzzle) -> dict[str, Any]:
    recipe = puzzle.recipe
    fields = {name: getattr(puzzle, name) for name in LADDER}
    fields |= {name: getattr(recipe, name) for name in RECIPE}
    return {name: value for name, value in fields.items() if value}


def read_file(data: bytes) -> Contents:
    """What the file holds, or a Refusal that names the first fault. Its words are not screened."""
    document = _parsed(data)
    if not isinstance(document, dict) or document.pop("format", None) != FORMAT:
        raise Refusal(_("This file is not a Laddergram set."))
    version = document.pop("version", None)
    if type(version) is int and version > VERSION:
        raise Refusal(
            _(
                "This set was saved by a newer Laddergram. Ask your administrator to update this "
                "one, then open the file again."
            )
        )
    try:
        if type(version) is not int or version < 1:
            raise not_allowed(version, "version")
        return _contents(document)
    except Misshapen as error:
        message = _("The set cannot be read at “%(place)s”. %(problem)s")
        place = " › ".join(map(str, error.path)) or "{…}"
        raise Refusal(message % {"place": place, "problem": error.problem}) from error


def _parsed(data: bytes) -> Any:
    if len(data) > MAX_BYTES or sum(map(data.count, b',[]{}"')) > MAX_MARKS:
        raise Refusal(_("This is more than a set can hold. Its file may take up to 12 MB."))
    if data.startswith((b"PK", b"%PDF")):
        raise Refusal(_("This file is not a Laddergram set."))
    try:
        written = unicodedata.normalize("NFC", data.decode(json.detect_encoding(data)))
        check_json(written)
        return json.loads(written)
    except UnicodeError as error:
        raise Refusal(_("This file’s text cannot be read. Save it as UTF-8.")) from error
    except Unacceptable as error:
        message = _("This file cannot be opened. %(problem)s")
        raise Refusal(message % {"problem": _(error.advice)}) from error
    except ValueError as error:
        message = _("This file is not a Laddergram set, or it is damaged in line %(line)s.")
        raise Refusal(message % {"line": getattr(error, "lineno", 1)}) from error


def _contents(document: dict[str, Any]) -> Contents:
    shapes = {
        "name": text(MAX_NAME_LENGTH),
        "assignments": list_of(_as_given, MAX_ASSIGNMENTS, least=1),
        "word_lists": list_of(_own_words, MAX_WORD_LISTS),
    }
    fields = fields_of(document, shapes, "name", "assignments")
    if not fields["name"]:
        raise Misshapen(_("It is missing."), "name")
    contents = Contents(fields["name"], [])
    for number, each in enumerate(fields["assignments"], 1):
        with inside("assignments", number):
            item = _item(each, fields.get("word_lists", []))
        contents.items.append(replace(item, number=number))
        if contents.ladder_count > MAX_SET_LADDERS:
            raise Refusal(_("A set holds at most %(limit)s ladders.") % {"limit": MAX_SET_LADDERS})
    return contents


def _own_words(value: Any) -> OwnWords:
    shapes = {"name": text(100), "language": one_of(LANGUAGES), "words": text(MAX_BYTES)}
    fields = fields_of(value, shapes, *shapes)
    words = normalize(fields["words"]).split(maxsplit=MAX_WORDS)
    if not 2 <= len(words) <= MAX_WORDS:
        problem = _("It must be a list of %(least)s to %(most)s entries.")
        raise Misshapen(problem % {"least": 2, "most": MAX_WORDS}, "words")
    for word in words:
        if not (word.isalpha() and MIN_LETTERS <= len(word) <= MAX_LETTERS):
            raise not_allowed(word, "words")
    return OwnWords(fields["name"], fields["language"], words)


def _item(value: Any, word_lists: list[OwnWords]) -> Item:
    shapes = {
        **OPTIONS,
        "word_list": _as_given,
        "opens": or_null(_moment),
        "due": or_null(_moment),
        "ladders": list_of(_as_given, MAX_LADDERS, least=1),
    }
    fields = fields_of(value, shapes, "kind", "lexicon", "ladders")
    assignment = Assignment(**{name: fields[name] for name in OPTIONS if name in fields})
    _check_options(assignment)
    item = Item(assignment, [], opens=fields.get("opens"), due=fields.get("due"))
    if item.due and not (item.opens and item.opens < item.due):
        raise Misshapen(_("The due time must come after the opening time."), "due")
    if (number := fields.get("word_list")) is not None:
        exists = type(number) is int and 1 <= number <= len(word_lists)
        if not exists or word_lists[number - 1].language != assignment.lexicon:
            raise not_allowed(number, "word_list")
        item.own_words = word_lists[number - 1]
    for position, each in enumerate(fields["ladders"], 1):
        with inside("ladders", position):
            item.puzzles.append(_puzzle(each, assignment.ladder_kind))
    return item


def _check_options(assignment: Assignment) -> None:
    settle_options(assignment)
    errors = assignment.ladder_kind.option_errors(assignment.lexicon, assignment.graphemes)
    for name, problem in errors.items():
        raise Misshapen(problem, name)
    # Of a teacher's own sequence, or a scheme that is unknown here, only the graphemes come along.
    found = find_lesson(assignment.lesson, built_in_schemes())
    if not (found and found[0].language == language_of(assignment.lexicon).code):
        assignment.lesson = ""


def _puzzle(value: Any, kind: Kind) -> Puzzle:
    fields = fields_of(value, LADDER | RECIPE, "key")
    puzzle = Puzzle(**{name: fields[name] for name in LADDER if name in fields})
    puzzle.recipe = Recipe(**{name: fields[name] for name in RECIPE if name in fields})
    key = puzzle.key
    puzzle.start, puzzle.end = key[0], key[-1]
    if kind.asks_her_words:
        read_key = list_of(matching(bool), MAX_SPELLING_WORDS)
    else:
        read_key = list_of(matching(_is_plain), MAX_KEY_WORDS, least=2)
    with inside("key"):
        read_key(key[1:] if kind.asks_her_words else key)
    if puzzle.clues and len(puzzle.clues) != len(key) - 1:
        raise Misshapen(_("Each word after the start needs one clue."), "clues")
    puzzle.clues = (puzzle.clues or [""] * (len(key) - 1)) if kind.has_clues else []
    with inside("splits"):
        boxes = list_of(matching(bool), MAX_LETTERS)
        puzzle.splits = fields_of(puzzle.splits, dict.fromkeys(key if kind.by_sound else (), boxes))
        for word, each in puzzle.splits.items():
            if not (is_word(each) and fold(spell(each)) == fold(word)):
                message = _("“%(boxes)s” does not spell “%(word)s”.")
                raise Misshapen(message % {"boxes": " ".join(each)[:60], "word": word})
    return puzzle
