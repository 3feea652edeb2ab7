"""Phonics chains: each word is dictated, and differs from the last by one sound."""

from collections.abc import Collection, Sequence
from typing import ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.kinds.base import Focus, Kind, Pairs
from classroom.kinds.dictated import DictatedClimb
from ladders import Puzzle, Rules, Shape, chains
from ladders.generate.chains import PhonicsWalker, usual_moves
from ladders.generate.walker import Walker
from ladders.phonics.registry import phonics_of


class PhonicsChains(Kind):
    name = "phonics"
    label = gettext_lazy("Phonics chains")
    description = gettext_lazy("Pupils hear a word and change one sound.")
    by_sound = True
    sources: ClassVar = {name: Kind.sources[name] for name in ("suggest", "words", "typed")}
    form_templates: ClassVar = {
        "first": "assignments/fields/phonics_taught.html",
        "shape": "assignments/fields/phonics_shape.html",
        "last": "assignments/fields/phonics_more.html",
    }
    draws_varied_sets = True
    has_extra_moves = False
    climb = DictatedClimb
    board_template = "kinds/phonics.html"
    sheet_title = gettext_lazy("Word chains")
    sheet_task = gettext_lazy("Listen to the word. Write one sound in each box.")

    def option_errors(self, lexicon: str, graphemes: Sequence[str]) -> dict[str, str]:
        errors = {}
        if not set(graphemes).issubset(phonics_of(lexicon).graphemes):
            errors["lexicon"] = _(
                "This word list is in another language. Say what has been taught."
            )
        if not graphemes:
            errors["graphemes"] = _("Tick the graphemes that have been taught, or pick a stage.")
        return errors

    def usual_moves(
        self, graphemes: Collection[str], language: str, blends: bool | None
    ) -> list[str]:
        return usual_moves(graphemes, language, blends)

    def objection_to(self, source: str, preset: str) -> str | None:
        if source in ("words", "typed") or (source == "suggest" and preset != "hardest"):
            return None
        return _("Phonics chains are suggested by length and steps, or typed.")

    def generate(
        self, rules: Rules, shape: Shape, focus: Focus, *, seed: int | None, exclude: Pairs = ()
    ) -> list[Puzzle]:
        return chains(
            rules,
            shape.length,
            shape.steps,
            count=shape.count,
            seed=seed,
            aim=focus.aim or None,
            practise=focus.practise,
            exclude=exclude,
            focus=focus.focus,
            nonsense=focus.nonsense,
        )

    def walker(self, rules: Rules, focus: Focus) -> Walker:
        return PhonicsWalker(
            rules, (), focus.aim or None, focus.practise, focus.focus, focus.nonsense
        )

    def shows_end(self, *, hide_end: bool, par: int) -> bool:
        return False
