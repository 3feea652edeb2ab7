"""Clue ladders: a clue leads to each word."""

from typing import ClassVar

from django.utils.translation import gettext_lazy as _

from classroom.display.board import BoardRung, move_in_words
from classroom.kinds.base import Focus, Kind, Pairs
from classroom.kinds.set_words import SetWordsClimb
from ladders import MOVES, Puzzle, Rules, Shape, clue_ladders, step
from ladders.generate.clue_routes import clued_route
from ladders.generate.clues import ClueWalker
from ladders.generate.variations import shortest_walk
from ladders.generate.walker import Walker
from ladders.languages import language_of

COMFORTABLE_STEPS = 12


class ClueClimb(SetWordsClimb):
    def complete_rungs(self, rungs: list[BoardRung], help_level: str) -> None:
        """A clue tells words apart only among those that its move reaches, so that is named."""
        super().complete_rungs(rungs, help_level)
        rules, key = self.task.rules, self.task.key
        for position in self.unanswered:
            if move := step(rules, key[position - 1], key[position]).move:
                rungs[position].setdefault("note", move_in_words(move))


class ClueLadders(Kind):
    name = "clue"
    label = sheet_title = _("Clue ladders")
    description = _("A clue leads to each word. You can rewrite any of them.")
    has_clues = True
    has_library = True
    may_hide_end = True
    form_templates: ClassVar = {**Kind.form_templates, "options": "assignments/fields/clue.html"}
    climb = ClueClimb
    board_template = "kinds/clue.html"
    sheet_task = _("Read the clue. Write its word on the rung.")

    def generate(
        self, rules: Rules, shape: Shape, focus: Focus, *, seed: int | None, exclude: Pairs = ()
    ) -> list[Puzzle]:
        length, steps = shape.length, shape.steps
        return clue_ladders(rules, length, steps, count=shape.count, seed=seed, exclude=exclude)

    def walker(self, rules: Rules, focus: Focus) -> Walker:
        return ClueWalker(rules)

    def better_key(self, rules: Rules, key: list[str]) -> list[str] | None:
        """A way round the words that have no clue."""
        walker = ClueWalker(rules)
        is_clued = len(key) > 2 and all(map(walker.admits, key[1:-1]))
        if is_clued or self.needs_written_clues(rules):
            return None
        return clued_route(rules, key[0], key[-1])

    def moves_between(self, rules: Rules, start: str, end: str) -> list[str]:
        """All of them, unless changing letters alone makes a short ladder with every clue."""
        if len(rules.boxes(start)) != len(rules.boxes(end)):
            return list(MOVES)
        if self.needs_written_clues(rules):
            return []
        route = shortest_walk(ClueWalker(rules), start, end)
        return [] if route and len(route) - 1 <= COMFORTABLE_STEPS else list(MOVES)

    def needs_written_clues(self, rules: Rules) -> bool:
        return not (language_of(rules.lexicon.language).has_clues and rules.lexicon.built_in)

    def shows_end(self, *, hide_end: bool, par: int) -> bool:
        return not hide_end and par > 1  # else there would be nothing to answer
