"""The words that were refused or marked wrong on an assignment."""

from dataclasses import dataclass, field

from django.db.models import Count

from classroom.models import Assignment
from classroom.reports.tries import tries_in
from ladders import FAULTS, MAX_LETTERS, MIN_LETTERS, WORD_FAULTS


@dataclass
class RefusedWord:
    word: str
    may_be_another: bool  # than the key's word
    tries: int = 0
    pupil_ids: set[int] = field(default_factory=set)
    codes: set[str] = field(default_factory=set)

    @property
    def pupils(self) -> int:
        return len(self.pupil_ids)

    @property
    def faults(self) -> list[str]:
        return sorted(self.codes, key=FAULTS.index)

    @property
    def blocked(self) -> bool:
        return "blocked" in self.codes

    @property
    def acceptable(self) -> bool:
        """Whether accepting the word would help. It cannot mend a wrong step or a missed clue."""
        is_word = self.word.isalpha() and MIN_LETTERS <= len(self.word) <= MAX_LETTERS
        is_curable = not self.codes.isdisjoint(WORD_FAULTS)
        return is_word and is_curable and self.may_be_another


def refused_words(assignment: Assignment) -> list[RefusedWord]:
    """The refused words, with those that most pupils tried first."""
    faulted = tries_in(assignment.submissions.all()).exclude(faults="")
    words: dict[str, RefusedWord] = {}
    for word, faults, pupil_id, tries in faulted.values_list(
        "word", "faults", "submission__pupil"
    ).annotate(Count("pk")):
        refused = words.setdefault(word, RefusedWord(word, assignment.ladder_kind.any_route))
        refused.tries += tries
        refused.pupil_ids.add(pupil_id)
        refused.codes.update(faults.split())
    return sorted(words.values(), key=lambda each: (-each.pupils, -each.tries, each.word))
