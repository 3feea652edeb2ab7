"""Spelling: each of a teacher's words is asked for, by its clue or by voice.

Words that fit no ladder are set as a hear-and-spell list: a key whose start word is "".
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import ClassVar
from unicodedata import normalize as compose

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.display.board import BoardRung, HelpLevel
from classroom.display.tiles import tiles_from, tiles_of
from classroom.kinds.base import Focus, Kind, Pairs
from classroom.kinds.climb import CheckedWord
from classroom.kinds.set_words import SetWordsClimb
from ladders import RUN, Puzzle, Rules, Shape, WordVerdict, key_help, normalize
from ladders.generate.spelling import holds_blocked
from ladders.generate.walker import Walker
from ladders.runs import shared_ends

MAX_CHARACTERS = 30
SIGNS = "'-"
_PLAIN_SIGNS = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc\u00b4`", "'")
    | dict.fromkeys("\u2010\u2011\u2013", "-")
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")
)


def with_plain_signs(text: str) -> str:
    """With every apostrophe and hyphen as a plain keyboard types it."""
    return compose("NFC", text.translate(_PLAIN_SIGNS))


def is_word_list(key: Sequence[str]) -> bool:
    return bool(key) and not key[0]


def kept_letters(
    rules: Rules, key: Sequence[str], known: Sequence[bool] = (), *, fill: bool = False
) -> list[list[str]]:
    """For each word after the start, the letters that stand in its boxes; "" for an empty one.

    A kept letter stands only if it gives away no earlier answer: it comes from the start word, or
    from a word that is `known` to the pupil. With `fill`, all do, short of a whole answer.
    """
    shown = list(key[0])
    rows = []
    for at, ((before, word), help_) in enumerate(
        zip(pairwise(key), key_help(rules, key), strict=True)
    ):
        head, tail = shared_ends(before, word)
        is_known = at < len(known) and known[at]
        above = list(before) if is_known or (fill and head + tail < len(before)) else shown
        shown = [*above[:head], *[""] * (len(word) - head - tail), *above[len(above) - tail :]]
        # A word that only drops letters would stand there whole.
        if all(shown) or not help_.safe:
            shown = [""] * len(word)
        has_capital = rules.shown(word) != word
        rows.append([shown[0].capitalize(), *shown[1:]] if has_capital else shown)
    return rows


def new_boxes(before: str, word: str) -> range:
    """The boxes of `word` that are not kept from the word before."""
    return shared_ends(before.lower(), word.lower()).places(word)


class SpellingClimb(SetWordsClimb):
    """A word is spelt right or it is not. Neither the step nor any word list has a say."""

    longest_word = MAX_CHARACTERS

    @staticmethod
    def split(text: str) -> list[str]:
        """Without the numbers of the sheet's lines, or a full stop."""
        words = re.findall(r"[^\s,;.›>→]+", normalize(with_plain_signs(text)))
        return [word for word in words if not word.rstrip(")").isdigit()]

    def check(self, position: int, word: str) -> CheckedWord:
        rules, word = self.task.rules, with_plain_signs(word)
        expected = self.task.key[position]
        if self.task.same(word, expected):
            return CheckedWord(WordVerdict(expected, [], [], None), "", None)
        faults = ["blocked" if holds_blocked(rules, word) else "misspelt"]
        return CheckedWord(WordVerdict(word, faults, [], None), "", None)

    def complete_rungs(self, rungs: list[BoardRung], help_level: str) -> None:
        rules, key = self.task.rules, self.task.key
        if is_word_list(key):
            for rung in rungs:
                rung["tiles"] = tiles_of(rung["word"], "", rules)
            for at in self.unanswered if help_level != HelpLevel.NONE else ():
                rungs[at]["tiles"] = tiles_from([""] * len(key[at]), ())
        else:
            written = zip(self.ladder, self.faults, strict=True)
            known = [self.shows_faults and bool(word) and not faults for word, faults in written]
            kept = kept_letters(rules, key, known, fill=help_level == HelpLevel.FILL)
            for at in self.unanswered:
                rungs[at]["tiles"] = tiles_from(kept[at - 1], new_boxes(key[at - 1], key[at]))
        # Every word that may yet be asked for, so that the voice goes on without the network.
        for at in () if self.finished else self.asked:
            rungs[at]["speak"] = key[at]


class SpellingLadders(Kind):
    name = "spelling"
    label = gettext_lazy("Spelling ladders")
    description = gettext_lazy("Pupils spell this week’s words, from a clue or by ear.")
    has_clues = True
    speaks_unclued = True
    asks_her_words = True
    own_moves = (RUN,)
    has_extra_moves = False
    sources: ClassVar = {"spelling": gettext_lazy("Spelling words")}
    form_templates: ClassVar = {
        place: f"assignments/fields/spelling_{place}.html"
        for place in ("words", "shape", "options")
    }
    climb = SpellingClimb
    board_template = "kinds/spelling.html"
    sheet_title = gettext_lazy("Spelling")
    sheet_task = gettext_lazy("Read the clue, or listen to the word. Then spell it.")

    def objection_to(self, source: str, preset: str) -> str | None:
        return None if source == "spelling" else _("Spelling ladders are made from your words.")

    def generate(
        self, rules: Rules, shape: Shape, focus: Focus, *, seed: int | None, exclude: Pairs = ()
    ) -> list[Puzzle]:
        raise NotImplementedError("Spelling ladders are planned from a list, not drawn by shape.")

    def walker(self, rules: Rules, focus: Focus) -> Walker:
        raise NotImplementedError("Spelling ladders are repaired by their planner.")

    def shows_end(self, *, hide_end: bool, par: int) -> bool:
        return False

    def keyboard(self, lexicon: str, key: Sequence[str]) -> str:
        usual = super().keyboard(lexicon, key) + SIGNS
        return usual + "".join(sorted(set(normalize("".join(key))) - set(usual)))
