"""Picture ladders: a picture stands for each clue, so a child needs no voice and no adult."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.display.board import BoardRung, HelpLevel
from classroom.display.pictures import picture_url
from classroom.display.tiles import tiles_from
from classroom.kinds.base import Focus, Kind, Pairs
from classroom.kinds.climb import Miss
from classroom.kinds.set_words import SetWordsClimb
from ladders import RUN, Lexicon, Puzzle, Rules, Shape, key_help, picture_ladders, step
from ladders.dictation import offered_letters
from ladders.generate.picture_ladders import PICTURE_MOVES, PictureWalker, pictures_for
from ladders.generate.walker import Walker
from ladders.rules import SAME_LETTER


class PictureClimb(SetWordsClimb):
    """The pupil names the picture, and builds its word from the letters on offer."""

    def complete_rungs(self, rungs: list[BoardRung], help_level: str) -> None:
        super().complete_rungs(rungs, help_level)
        rules, key = self.task.rules, self.task.key
        pictures = pictures_for(rules.lexicon)
        for rung, word in zip(rungs, key, strict=True):
            if word in pictures:
                rung["picture"] = picture_url(pictures[word])
        for at in self.unanswered:
            self._lay_out_boxes(rungs[at], at, help_level)
        for at in () if self.finished else self.asked:
            rungs[at]["speak"] = key[at]

    def help_with_tiles(self, rungs: list[BoardRung], miss: Miss | None) -> None:
        """The word is built afresh where no one tap would mend a carried word, or where the empty
        box at its end would be taken for the place of the new letter.
        """
        rules, key = self.task.rules, self.task.key
        for at in () if self.finished else self.asked:
            rungs[at]["offered"] = offered_letters(rules, key[at - 1], key[at], seed=self.task.seed)
        super().help_with_tiles(rungs, miss)
        for at in self.unanswered:
            move = step(rules, key[at - 1], key[at]).move
            is_pointed_at = any(tile["changed"] for tile in rungs[at]["tiles"])
            if move == RUN or (move == "add" and not is_pointed_at):
                rungs[at].pop("carried", None)

    def _lay_out_boxes(self, rung: BoardRung, at: int, help_level: str) -> None:
        """Help is in the boxes alone, since its sentences could not be read."""
        rules, (before, word) = self.task.rules, self.task.key[at - 1 : at + 1]
        (help_,) = key_help(rules, [before, word])
        boxes = [box if box == SAME_LETTER else "" for box in rules.spelt_boxes(word)]
        if help_level == HelpLevel.FILL and help_.safe and any(help_.spelt):
            boxes = [kept or box for kept, box in zip(help_.spelt, boxes, strict=True)]
        is_marked = help_level != HelpLevel.NONE and help_.move
        rung["tiles"] = tiles_from(boxes, step(rules, before, word).changed if is_marked else ())
        rung.pop("note", None)


class PictureLadders(Kind):
    name = "picture"
    label = sheet_title = gettext_lazy("Picture ladders")
    description = gettext_lazy("Pupils spell what they see. They need no voice and no adult.")
    has_clues = True  # for a word that she types, and that has no picture
    speaks_unclued = True
    has_pictures = True
    own_moves = PICTURE_MOVES
    has_extra_moves = False
    sources: ClassVar = {name: Kind.sources[name] for name in ("suggest", "typed")}
    form_templates: ClassVar = {"shape": "assignments/fields/picture_shape.html"}
    climb = PictureClimb
    board_template = "kinds/picture.html"
    sheet_task = gettext_lazy("Look at the picture. Write its word, one letter in each box.")

    def objection_to(self, source: str, preset: str) -> str | None:
        if source == "typed" or (source == "suggest" and preset != "hardest"):
            return None
        return _("Picture ladders are suggested by length and steps, or typed.")

    def generate(
        self, rules: Rules, shape: Shape, focus: Focus, *, seed: int | None, exclude: Pairs = ()
    ) -> list[Puzzle]:
        length, steps = shape.length, shape.steps
        return picture_ladders(rules, length, steps, count=shape.count, seed=seed, exclude=exclude)

    def walker(self, rules: Rules, focus: Focus) -> Walker:
        return PictureWalker(rules)

    def pictures(self, lexicon: Lexicon) -> Mapping[str, str]:
        return pictures_for(lexicon)

    def keyboard(self, lexicon: str, key: Sequence[str]) -> str:
        return ""

    def shows_end(self, *, hide_end: bool, par: int) -> bool:
        return False
