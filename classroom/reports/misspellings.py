"""The spelling words that pupils missed, and how they spelt them. Two queries for any class."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from django.db.models import Count, QuerySet

from classroom.assignments.missed_words import outcomes
from classroom.display.tiles import with_names
from classroom.kinds import SPELLING
from classroom.models import Submission
from classroom.reports.tries import tries_in
from ladders import Rules, load_lexicon, spelling_rules
from ladders.suitability import is_unrepeatable
from ladders.words import alphabetical, normalize

SPELLINGS_KEPT = 8


@dataclass
class MissedWord:
    word: str
    shown: str
    asked_ids: set[int] = field(default_factory=set)  # the pupils who came to it
    pupil_ids: set[int] = field(default_factory=set)  # those who missed it, once or more
    counts: Counter[str] = field(default_factory=Counter)

    @property
    def asked(self) -> int:
        return len(self.asked_ids)

    @property
    def spellings(self) -> list[tuple[str, int]]:
        """The commonest wrong ones, each with how often it was tried."""
        return sorted(self.counts.items(), key=lambda each: (-each[1], each[0]))[:SPELLINGS_KEPT]


def missed_words_in(submissions: QuerySet[Submission]) -> list[MissedWord]:
    """The words that were not right at the first try, with those that most pupils missed first."""
    submissions = submissions.filter(assignment__kind=SPELLING.name).order_by()
    words: dict[str, MissedWord] = {}
    keys: dict[int, list[str]] = defaultdict(list)
    ladder = ("puzzle", "puzzle__key", "puzzle__names", "assignment__lexicon")
    rows = submissions.values_list("pupil", *ladder, "first_tries", "faults", "finished_at")
    rules: dict[int, Rules] = {}
    for pupil_id, puzzle_id, key, names, lexicon, first_tries, faults, finished in rows:
        if puzzle_id not in rules:
            rules[puzzle_id] = with_names(spelling_rules(Rules(load_lexicon(lexicon))), key, names)
        keys[puzzle_id] = key
        for word, is_right in outcomes(key, first_tries, faults, bool(finished)).items():
            found = words.setdefault(
                normalize(word), MissedWord(word, rules[puzzle_id].shown(word))
            )
            found.asked_ids.add(pupil_id)
            if not is_right:
                found.pupil_ids.add(pupil_id)
    if not words:
        return []
    wrong = tries_in(submissions).exclude(faults="")
    tries = wrong.values_list("submission__puzzle", "position", "word", "faults")
    for puzzle_id, position, typed, codes, times in tries.annotate(Count("pk")):
        # A word may have come in since the first query.
        asked = normalize("".join(keys[puzzle_id][position : position + 1]))
        if asked in words and not is_unrepeatable(typed, codes.split(), asked):
            words[asked].counts[typed] += times
    missed = [each for each in words.values() if each.pupil_ids]
    return sorted(missed, key=lambda each: (-len(each.pupil_ids), alphabetical(each.word)))
