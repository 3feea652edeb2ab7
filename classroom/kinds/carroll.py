"""Lewis Carroll's game: the pupil finds any way from the start word to the end word."""

from dataclasses import replace
from itertools import pairwise
from typing import Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.display import board
from classroom.display.board import BoardRung, HelpLevel, ResultFigure
from classroom.display.special_steps import special_notes
from classroom.errors import Refusal
from classroom.kinds.base import Focus, Kind, Pairs
from classroom.kinds.both_ends import meeting
from classroom.kinds.climb import (
    MAX_LADDER_WORDS,
    CheckedWord,
    Climb,
    FirstTry,
    HintedWord,
    Task,
    require_room,
)
from ladders import WORD_FAULTS, Puzzle, Rules, Shape, StepHelp, check_word, key_help, step, suggest
from ladders.generate.walker import PlainWalker, Walker
from ladders.hints import choose_hint, choose_step_help
from ladders.special_steps import STEP_FAULTS


class OwnRouteClimb(Climb):
    """The ladder grows by a word at a time, at either end, and an undo cuts that end short."""

    has_numbered_rungs = False

    @classmethod
    def begin(cls, task: Task) -> Self:
        return cls(task, [task.start], [[]])

    @property
    def at_end(self) -> bool:
        return self._ends(self.ladder)

    @property
    def _earliest_end(self) -> int:
        """A ladder that ends where it began must go as far round as its key."""
        task = self.task
        return task.par if task.same(task.start, task.end) else 1

    def _ends(self, ladder: list[str]) -> bool:
        return self.task.same(ladder[-1], self.task.end) and len(ladder) > self._earliest_end

    def _follows_typed_key(self, ladder: list[str]) -> bool:
        """Whether it is a beginning of her key, which may pass the end word on its way."""
        task = self.task
        return task.typed and len(ladder) <= task.par and all(map(task.same, ladder, task.key))

    def position_for_word(self, wanted: int | None, *, may_overwrite: bool) -> int | None:
        goes_on = not self.at_end or self._follows_typed_key(self.ladder)
        has_room = len(self.ladder) + len(self.lower) < MAX_LADDER_WORDS
        return len(self.ladder) if goes_on and has_room else None

    @property
    def has_two_ends(self) -> bool:
        """Not where a typed key repeats a word or leaves the rules: that is meant downward."""
        task = self.task
        repeats = task.typed and len(set(map(task.rules.identity, task.key))) < len(task.key)
        return not (self.at_end or repeats or self.special_notes())

    def part(self, *, upward: bool) -> Self:
        if not upward:
            return self
        return replace(
            self,
            task=self.task.from_the_end,
            ladder=[self.task.end, *self.lower],
            faults=[[], *self.lower_faults],
            lower=self.ladder[1:],
            lower_faults=self.faults[1:],
        )

    def keep(self, part: Self) -> None:
        if part is not self:
            self.lower, self.lower_faults = part.ladder[1:], part.faults[1:]

    def join(self, *, by_a_step: bool) -> None:
        if not self.lower:
            return
        words, faults = [self.task.end, *self.lower], [[], *self.lower_faults, []]
        met = meeting(self.task.rules, self.ladder, words, by_a_step=by_a_step)
        if met is None:
            return
        above, below = met
        self.go_back(above - 1)
        for at in reversed(range(below)):
            # Read downward, a bad step is the fault of the word below it.
            of_step = [fault for fault in faults[at + 1] if fault in STEP_FAULTS]
            of_word = [fault for fault in faults[at] if fault not in STEP_FAULTS]
            self.place(len(self.ladder), words[at], of_step + of_word)
        self.lower, self.lower_faults = [], []

    def check(self, position: int, word: str) -> CheckedWord:
        task = self.task
        word = task.rules.spelling(word, meant=task.key)
        verdict = check_word(task.rules, self.ladder, word, end=task.end)
        # The key is frozen: no later word list can make it wrong.
        if verdict.faults and task.index_in(task.key, verdict.word) is not None:
            waived = [*WORD_FAULTS, *self._waived_by_typed_key(verdict.word)]
            verdict = replace(verdict, faults=[f for f in verdict.faults if f not in waived])
        change = (verdict.word, verdict.changed[0]) if verdict.move == "change" else None
        return CheckedWord(verdict, self.ladder[-1], change)

    def _waived_by_typed_key(self, word: str) -> list[str]:
        """Her steps are right wherever they are taken, and her words as often as she has them."""
        task = self.task
        if not task.typed:
            return []
        steps = pairwise(task.key)
        is_hers = any(task.same(a, self.ladder[-1]) and task.same(b, word) for a, b in steps)
        used, hers = (
            sum(task.same(w, word) for w in each) for each in (self.ladder, task.key[:-1])
        )
        may_repeat = used < hers or self._ends([*self.ladder, word])
        return [*(STEP_FAULTS if is_hers else ()), *(["repeated"] if may_repeat else ())]

    def place(self, position: int, word: str, faults: list[str]) -> None:
        self.ladder[position:], self.faults[position:] = [word], [faults]

    def position_to_go_back_to(self, wanted: int | None, word: str) -> int | None:
        task, ladder, position = self.task, self.ladder, wanted
        if word.strip(board.HIDDEN_LETTER):
            # Offline, the browser counts words that may yet be refused, so a word outranks a place.
            if position is None or not any(task.same(w, word) for w in ladder[position:][:1]):
                position = task.index_in(ladder, word)
        elif position is None:
            position = len(ladder) - 2
        if position is None or not 0 <= position < len(ladder):
            return None
        while self.hides(position):
            position -= 1  # nobody can go on from a word that is not shown
        return position

    def go_back(self, position: int) -> None:
        del self.ladder[position + 1 :], self.faults[position + 1 :]

    def next_hint(self, wanted: int | None) -> HintedWord | None:
        # In a test the ladder may hold faults; a hint goes on from the last word before them.
        sound = next((i for i, faults in enumerate(self.faults) if faults), len(self.ladder))
        ladder = self.ladder[:sound]
        if self._ends(ladder):
            return None
        for rules, followed in self._ways_on(ladder):
            found = choose_hint(rules, ladder, self.task.end, followed)
            if found.word:
                position = len(ladder) if found.back_to is None else found.back_to
                return HintedWord(position, found.word, found.detour)
        # The key always leads on: from the start, or from where the pupil left a typed one.
        on_key = (at for at in range(len(ladder)) if self._follows_typed_key(ladder[: at + 1]))
        position = max(on_key, default=0)
        return HintedWord(position, ladder[position])

    def _help_with_next_word(self) -> StepHelp | None:
        task = self.task
        if self._follows_typed_key(self.ladder):
            return key_help(task.rules, task.key)[len(self.ladder) - 1]
        for rules, followed in self._ways_on(self.ladder):
            if found := choose_step_help(rules, self.ladder, task.end, followed):
                return found
        if task.is_test and len(self.ladder) < len(task.key):
            # Help that vanished would tell the pupil of a slip, so it goes on as it does on paper.
            return key_help(task.rules, task.key)[len(self.ladder) - 1]
        return None

    def _ways_on(self, ladder: list[str]) -> list[tuple[Rules, list[str]]]:
        """The rules to look for a next word by, each with the key to follow, the best first.

        A word that the class has come to avoid is offered only where no other way leads on.
        """
        task = self.task
        strict = task.rules_sparing([*ladder, task.end])
        is_avoided = any(strict.avoids(strict.identity(word)) for word in task.key)
        if is_avoided and not task.typed:
            return [(strict, []), (task.rules, task.key)]
        return [(task.rules, task.key)]

    def is_past_slip(self, position: int, *, has_moved_since: bool) -> bool:
        return has_moved_since

    def note_try(self, position: int, outcome: FirstTry) -> None:
        """No rung has a right word to get at the first try."""

    def words_from_paper(self, written: list[str]) -> list[str]:
        task = self.task
        require_room(written, MAX_LADDER_WORDS - 2)
        ladder = [task.start, *written]
        on_the_way = (ladder[:length] for length in range(2, len(ladder)))
        if any(self._ends(part) and not self._follows_typed_key(part) for part in on_the_way):
            sentence = _("“%(word)s” is the end word, so nothing can follow it.")
            raise Refusal(sentence % {"word": task.rules.shown(task.end)})
        if not written or self._ends(ladder):
            return written
        filled_the_sheet = len(written) >= task.par - 1
        is_her_step = task.typed and task.same(written[-1], task.key[-2])
        reaches_the_end = is_her_step or step(task.rules, written[-1], task.end).move is not None
        return [*written, task.end] if filled_the_sheet or reaches_the_end else written

    def complete_rungs(self, rungs: list[BoardRung], help_level: str) -> None:
        if self.at_end and self.finished:
            rungs[-1]["given"] = True

    def special_notes(self) -> dict[int, str]:
        task = self.task
        return special_notes(task.rules, task.key, any_route=True) if task.typed else {}

    def next_and_goal(self, help_level: str) -> tuple[BoardRung | None, BoardRung | None]:
        if self.at_end:
            return None, None
        rules = self.task.rules
        (goal,) = board.written(rules, [self.task.end])
        if self.finished:
            return None, goal
        if self._earliest_end > 1:
            goal["earliest"] = self._earliest_end
        size = len(rules.boxes(self.ladder[-1 if rules.moves or self.task.typed else 0]))
        help_ = None if help_level == HelpLevel.NONE else self._help_with_next_word()
        rung = board.waiting(size, help_, fill=help_level == HelpLevel.FILL)
        note = self.special_notes().get(len(self.ladder))
        if note and self._follows_typed_key(self.ladder):
            rung["note"] = note
        return rung, goal

    def summary(self, marks: ResultFigure) -> tuple[str | None, list[ResultFigure]]:
        if not self.valid:
            return None, [marks]
        steps, par = len(self.ladder) - 1, self.task.par
        praise = _("You made it, with help!") if self.hints else board.headline(steps, par)
        return praise, [*board.step_figures(steps, par), marks]


class CarrollLadders(Kind):
    name = "carroll"
    label = sheet_title = gettext_lazy("Word ladders")
    description = gettext_lazy("Pupils find their own way from one word to another.")
    any_route = True
    climb = OwnRouteClimb
    board_template = "kinds/carroll.html"
    sheet_task = gettext_lazy("Get from the top word to the bottom word.")

    def generate(
        self, rules: Rules, shape: Shape, focus: Focus, *, seed: int | None, exclude: Pairs = ()
    ) -> list[Puzzle]:
        length, steps = shape.length, shape.steps
        return suggest(rules, length, steps, count=shape.count, seed=seed, exclude=exclude)

    def walker(self, rules: Rules, focus: Focus) -> Walker:
        return PlainWalker(rules)

    def shows_end(self, *, hide_end: bool, par: int) -> bool:
        return True
