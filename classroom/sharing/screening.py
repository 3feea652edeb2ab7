"""Taking out of a set what no child may be given. It is done each time that a set is read."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache

from django.utils.translation import gettext as _

from classroom.models import Puzzle, SchoolClass
from classroom.sharing.contents import Contents, Item
from ladders import LANGUAGES, Rules, fold, load_lexicon, normalize
from ladders.generate.clues import avoided_in
from ladders.grades import grading

_WORD = re.compile(r"[^\W\d_]+")
Finder = Callable[[str], str | None]


@cache
def _suspects() -> frozenset[str]:
    return frozenset().union(*(grading(language).blocked_folded for language in LANGUAGES))


@lru_cache(maxsize=10_000)
def _is_clean_somewhere(word: str) -> bool:
    everyone = (Rules(load_lexicon(each), fold_diacritics=False) for each in LANGUAGES)
    return any(rules.level_of(word) and not rules.is_blocked(word) for rules in everyone)


def _words_in(text: str) -> list[str]:
    """Each once, as it looks: wide letters are letters, and what has no width parts no word."""
    text = unicodedata.normalize("NFKC", text)
    unseen = {ord(c): None for c in set(text) if unicodedata.category(c) in ("Cf", "Mn")}
    return list(dict.fromkeys(_WORD.findall(normalize(text.translate(unseen) if unseen else text))))


def blocked_word(text: str, *readers: Rules) -> str | None:
    """The first word that these rules block, or that is rude elsewhere and a clean word nowhere."""
    for word in _words_in(text):
        if fold(word) in _suspects():
            is_known = any(rules.level_of(word) for rules in readers) or _is_clean_somewhere(word)
            if not is_known or any(rules.is_blocked(word) for rules in readers):
                return word
    return None


def screen(contents: Contents, school_class: SchoolClass | None = None) -> Contents:
    """Change the contents, and say how in their `left_out`.

    A class adds its own language, and its avoid-list for titles, notes and clues. Keys that hold
    an avoided word are left to the "solve" job, which can mend them.
    """
    sentence = _("Assignment %(number)s: %(problem)s")
    for item in contents.items:
        contents.left_out += [
            sentence % {"number": item.number, "problem": problem}
            for problem in _screen_item(item, school_class)
        ]
    contents.items = [item for item in contents.items if item.puzzles]
    lexicons = {item.assignment.lexicon for item in contents.items}
    if school_class:
        lexicons.add(school_class.language)
    readers = [Rules(load_lexicon(each), fold_diacritics=False) for each in sorted(lexicons)]
    if blocked_word(contents.name, *readers):  # a series is named after it
        contents.name = _("Word ladders")
    for own in contents.word_lists:
        if not own.name or blocked_word(own.name, *readers):
            own.name = _("Word list")
    return contents


def _screen_item(item: Item, school_class: SchoolClass | None) -> list[str]:
    assignment, problems = item.assignment, []
    rules = Rules(load_lexicon(assignment.lexicon), fold_diacritics=not assignment.keep_accents)
    readers = [replace(rules, fold_diacritics=False)]
    avoiding = replace(rules, avoid=school_class.avoid if school_class else ())

    def unfit_word(text: str) -> str | None:
        return blocked_word(text, *readers) or next(iter(avoided_in(avoiding, text)), None)

    kept = []
    for position, puzzle in enumerate(item.puzzles, 1):
        if word := blocked_word(" ".join([*puzzle.key, *puzzle.recipe.spelling]), rules):
            problem = _("ladder %(position)s is left out, because it holds “%(word)s”.")
            problems.append(problem % {"position": position, "word": word})
        else:
            kept.append(puzzle)
            problems += _screen_clues(puzzle, unfit_word)
    item.puzzles = kept
    assignment.allowed = [word for word in assignment.allowed if not blocked_word(word, rules)]
    if school_class:  # its pupils read these two in their own language
        readers.append(Rules(load_lexicon(school_class.language), fold_diacritics=False))
    sentences = {
        "title": _("its title is left out, because it holds “%(word)s”."),
        "note": _("its note is left out, because it holds “%(word)s”."),
    }
    for name, problem in sentences.items():
        if word := unfit_word(getattr(assignment, name)):
            setattr(assignment, name, "")
            problems.append(problem % {"word": word})
    return problems


def _screen_clues(puzzle: Puzzle, unfit_word: Finder) -> list[str]:
    problems = []
    for at, clue in enumerate(puzzle.clues):
        if word := unfit_word(clue):
            puzzle.clues[at] = ""
            problem = _("the clue for “%(answer)s” is left out, because it holds “%(word)s”.")
            problems.append(problem % {"answer": puzzle.key[at + 1], "word": word})
    return problems
