"""Climbing a ladder on which each rung has one right word, be it clued or dictated."""

from collections.abc import Sequence
from typing import Self

from django.utils.translation import gettext as _

from classroom.display import board
from classroom.display.board import BoardRung, HelpLevel, ResultFigure
from classroom.display.special_steps import special_notes
from classroom.display.tiles import tiles_of
from classroom.kinds.climb import CheckedWord, Climb, FirstTry, HintedWord, Miss, Task, require_room
from classroom.kinds.tile_help import carry_down, marked_try, mending_in_words, offer_fewer
from ladders import check_word, key_help, step


def right_at_first_try(
    first_tries: Sequence[str], ladder: Sequence[str], faults: Sequence[Sequence[str]]
) -> int:
    rungs = zip(first_tries, ladder, faults, strict=False)
    return sum(first == FirstTry.RIGHT and bool(word) and not bad for first, word, bad in rungs)


class SetWordsClimb(Climb):
    """Every rung is there from the start, holding "" until it is answered, in any order."""

    has_numbered_rungs = True

    @classmethod
    def begin(cls, task: Task) -> Self:
        ladder = [task.start, *[""] * task.par]
        return cls(task, ladder, [[] for _word in ladder], [""] * len(ladder))

    @property
    def asked(self) -> range:
        """The positions that the pupil must fill."""
        return range(1, self.task.par if self.task.shows_end else self.task.par + 1)

    @property
    def unanswered(self) -> list[int]:
        return [position for position in self.asked if not self.ladder[position]]

    @property
    def at_end(self) -> bool:
        return not self.unanswered

    def word_asked_at(self, position: int) -> str:
        return self.task.key[position]

    def position_for_word(self, wanted: int | None, *, may_overwrite: bool) -> int | None:
        if wanted is None:
            return next(iter(self.unanswered), None)
        return wanted if wanted in (self.asked if may_overwrite else self.unanswered) else None

    def check(self, position: int, word: str) -> CheckedWord:
        """It is compared with the rung before only if that is right, or it would give that away."""
        rules, key = self.task.rules, self.task.key
        before = "" if self.faults[position - 1] else self.ladder[position - 1]
        if position in self.special_notes():
            before = ""  # “change just one” would be the wrong advice
        wanted = step(rules, key[position - 1], key[position])
        change = (key[position], wanted.place or 0) if wanted.move == "change" else None
        return CheckedWord(
            check_word(rules, [before], word, expected=key[position]), before, change
        )

    def place(self, position: int, word: str, faults: list[str]) -> None:
        self.ladder[position], self.faults[position] = word, faults
        if self.task.shows_end:
            self.ladder[-1] = "" if self.unanswered else self.task.end

    def position_to_go_back_to(self, wanted: int | None, word: str) -> int | None:
        return wanted if wanted == 0 or wanted in self.asked else None

    def go_back(self, position: int) -> None:
        """Clear this rung, or with 0 all of them."""
        for cleared in [position] if position else self.asked:
            self.place(cleared, "", [])

    def next_hint(self, wanted: int | None) -> HintedWord | None:
        position = wanted if wanted in self.asked else next(iter(self.unanswered), None)
        if position is None or (self.ladder[position] and not self.task.is_test):
            return None
        return HintedWord(position, self.task.key[position])

    def is_past_slip(self, position: int, *, has_moved_since: bool) -> bool:
        return bool(self.ladder[position])

    def note_try(self, position: int, outcome: FirstTry) -> None:
        if outcome == FirstTry.HINT or not self.first_tries[position]:
            self.first_tries[position] = outcome

    def words_from_paper(self, written: list[str]) -> list[str]:
        require_room(written, self.task.par)
        return written

    @property
    def full_marks(self) -> int:
        return len(self.asked) if self.task.marks_per_word else super().full_marks

    def marks(self, full: int) -> int:
        if not self.task.marks_per_word:
            return super().marks(full)
        return sum(
            bool(self.ladder[at]) and not self.faults[at]
            for at in self.asked
            if self.first_tries[at] != FirstTry.HINT
        )

    def complete_rungs(self, rungs: list[BoardRung], help_level: str) -> None:
        rules, key = self.task.rules, self.task.key
        helps = key_help(rules, key) if help_level != HelpLevel.NONE else None
        for position in self.unanswered:
            size, help_ = len(rules.boxes(key[position])), helps[position - 1] if helps else None
            rungs[position] = board.waiting(size, help_, fill=help_level == HelpLevel.FILL)
        for position, note in self.special_notes().items():
            if position in self.unanswered:
                rungs[position]["note"] = note
        if self.task.shows_end:
            tiles = tiles_of(key[-1], self.ladder[-2] if self.finished else "", rules)
            rungs[-1] = {"word": key[-1], "tiles": tiles, "given": True}

    def help_with_tiles(self, rungs: list[BoardRung], miss: Miss | None) -> None:
        if self.finished:
            return
        rules, key, special = self.task.rules, self.task.key, self.special_notes()
        built = [at for at in self.unanswered if "offered" in rungs[at]]
        for at in built:
            is_faulty = self.hides(at - 1) or (self.shows_faults and self.faults[at - 1])
            if not is_faulty and at not in special:
                carry_down(rules, rungs[at - 1], rungs[at])
        if self.task.is_test:
            return
        if miss and miss.position in self.unanswered and "blocked" not in miss.faults:
            at = miss.position
            # A typed word that is real, or far off, answers another clue: it is no slip to mend.
            is_slip = at in built or "not_the_clue" not in miss.faults
            tried = marked_try(rules, key[at], miss.word, if_near=at not in built)
            if is_slip and tried:
                rungs[at]["tried"] = tried
        for at in [miss.position] if miss else built[:1]:
            if at in built:
                offer_fewer(rules, key[at], rungs[at], self.refused_in_a_row)

    def miss_in_words(self, rungs: list[BoardRung], miss: Miss) -> str:
        rung = rungs[miss.position]
        is_built = "offered" in rung and "read" not in rung
        if self.task.is_test or "blocked" in miss.faults:
            return ""
        if not (is_built or "not_a_word" in miss.faults):
            return ""
        if "tried" in rung:
            return mending_in_words(rung["tried"])
        return _("Not this time. Try the word again.") if "offered" in rung else ""

    def special_notes(self) -> dict[int, str]:
        task = self.task
        return special_notes(task.rules, task.key, any_route=False) if task.typed else {}

    def summary(self, marks: ResultFigure) -> tuple[str | None, list[ResultFigure]]:
        at_once = right_at_first_try(self.first_tries, self.ladder, self.faults)
        first_tries: ResultFigure = {
            "label": _("Right at the first try"),
            "value": f"{at_once} / {len(self.asked)}",
        }
        praise = _("You made it!") if self.valid else None
        if at_once == len(self.asked):
            praise = _("Every word is right. Well done!")
        return praise, [marks, first_tries]
