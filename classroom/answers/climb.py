"""A ladder in progress, and how each entry of the log moves it. Nothing here is stored."""

from dataclasses import dataclass, field
from functools import cached_property

from classroom.assignments.rules import rules_of
from classroom.models import Assignment, Entry, Puzzle, Submission
from classroom.models.submissions import FirstTry
from ladders import Rules, full_marks, load_lexicon, score
from ladders.suitability import is_unrepeatable


@dataclass(frozen=True)
class Task:
    """A puzzle, with the rules that its assignment gives it."""

    assignment: Assignment
    puzzle: Puzzle

    @classmethod
    def of(cls, submission: Submission) -> "Task":
        return cls(submission.assignment, submission.puzzle)

    @cached_property
    def rules(self) -> Rules:
        return rules_of(self.assignment, self.puzzle.key)

    @property
    def par(self) -> int:
        return len(self.puzzle.key) - 1

    @property
    def shows_end(self) -> bool:
        if self.assignment.kind == Assignment.Kind.CLUE:
            return not self.assignment.hide_end and self.par > 1
        return self.assignment.kind == Assignment.Kind.CARROLL

    @property
    def asked(self) -> range:
        """With set words: the positions that the pupil must fill."""
        return range(1, self.par if self.shows_end else self.par + 1)

    @property
    def full_marks(self) -> int:
        if self.assignment.has_word_marks:
            return len(self.asked)
        # No word list has a say in them, so none is loaded.
        rules = Rules(load_lexicon("en"), fold_diacritics=not self.assignment.keep_accents)
        return full_marks(rules, self.puzzle.start, self.puzzle.end)

    def same(self, word: str, other: str) -> bool:
        return self.rules.identity(word) == self.rules.identity(other)

    def index_in(self, words: list[str], word: str) -> int | None:
        return next((i for i, other in enumerate(words) if self.same(other, word)), None)


@dataclass
class Climb:
    task: Task
    ladder: list[str]
    faults: list[list[str]]
    first_tries: list[str] = field(default_factory=list)
    hints: int = 0
    refused_in_a_row: int = 0
    finished: bool = False

    @classmethod
    def fresh(cls, task: Task) -> "Climb":
        blanks = task.par if task.assignment.has_set_words else 0
        ladder = [task.puzzle.start, *[""] * blanks]
        return cls(task, ladder, [[] for _ in ladder], [""] * len(ladder) if blanks else [])

    @classmethod
    def of(cls, submission: Submission) -> "Climb":
        return cls(
            Task.of(submission),
            list(submission.ladder),
            list(submission.faults),
            list(submission.first_tries),
            submission.hints,
            submission.refused_in_a_row,
            submission.closed,
        )

    @property
    def unanswered(self) -> list[int]:
        return [position for position in self.task.asked if not self.ladder[position]]

    @property
    def at_end(self) -> bool:
        if self.task.assignment.has_set_words:
            return not self.unanswered
        return self.task.same(self.ladder[-1], self.task.puzzle.end)

    @property
    def valid(self) -> bool:
        return self.at_end and not any(self.faults)

    @property
    def shows_faults(self) -> bool:
        return self.finished or not self.task.assignment.is_test

    def hides(self, position: int) -> bool:
        """Whether a rude word stands there, from paper or a test, which did not refuse it."""
        faults = self.faults[position]
        if self.shows_faults:
            return is_unrepeatable(self.ladder[position], faults)
        return "blocked" in faults  # hiding a made-up word would tell that it is wrong

    def marks(self, full: int) -> int:
        if self.task.assignment.has_word_marks:
            return sum(
                bool(self.ladder[at]) and not self.faults[at]
                for at in self.task.asked
                if self.first_tries[at] != FirstTry.HINT
            )
        rungs = zip(self.ladder[1:], self.faults[1:], strict=True)
        return score(
            full=full,
            par=self.task.par,
            steps=len(self.ladder) - 1,
            valid=self.valid,
            faultless_steps=sum(1 for word, faults in rungs if word and not faults),
            strict=self.task.assignment.strict_marks,
            hints=self.hints,
        )

    def apply(self, entry: Entry) -> None:
        """Follow one entry. Its verdict is taken as stored, so no word list is read."""
        if entry.outcome == Entry.Outcome.SET_ASIDE:
            return
        self._note_first_try(entry)
        if entry.outcome == Entry.Outcome.REFUSED:
            self.refused_in_a_row += 1
            return
        self.refused_in_a_row = 0
        if entry.kind == Entry.Kind.REOPEN and entry.on_paper:  # a sheet replaces all before it
            self.hints, self.first_tries = 0, [""] * len(self.first_tries)
        if entry.kind in (Entry.Kind.HAND_IN, Entry.Kind.REOPEN):
            self.finished = entry.kind == Entry.Kind.HAND_IN
            return
        if entry.kind == Entry.Kind.BACK:
            self._go_back(entry.position)
            return
        self.hints += entry.kind == Entry.Kind.HINT
        self._place(entry.position, entry.word, entry.fault_codes)
        # In a test, and on paper, only the hand-in ends a ladder. In practice, a reopened sheet
        # stays open while it has a fault left to mend.
        self.finished = self.valid and not (self.task.assignment.is_test or entry.on_paper)

    def _note_first_try(self, entry: Entry) -> None:
        if not self.task.assignment.has_set_words:
            return
        if entry.kind == Entry.Kind.HINT:
            self.first_tries[entry.position] = FirstTry.HINT
        elif entry.kind == Entry.Kind.WORD and not self.first_tries[entry.position]:
            self.first_tries[entry.position] = FirstTry.WRONG if entry.faults else FirstTry.RIGHT

    def _go_back(self, position: int) -> None:
        if not self.task.assignment.has_set_words:
            del self.ladder[position + 1 :], self.faults[position + 1 :]
            return
        for cleared in [position] if position else self.task.asked:
            self._place(cleared, "", [])

    def _place(self, position: int, word: str, faults: list[str]) -> None:
        if not self.task.assignment.has_set_words:
            self.ladder[position:], self.faults[position:] = [word], [faults]
            return
        self.ladder[position], self.faults[position] = word, faults
        if self.task.shows_end:
            self.ladder[-1] = "" if self.unanswered else self.task.puzzle.end
