"""What a teacher is told about a spelling set as a whole."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from classroom.assignments.missed_words import returning_words
from classroom.display.tiles import Written, as_written, with_names
from classroom.kinds.spelling import is_word_list
from classroom.models import Assignment, Puzzle
from classroom.names.labels import distinct_names
from ladders import Rules


@dataclass(frozen=True)
class ReturningWords:
    pupil: int
    name: str
    words: list[str]
    rules: Rules  # for showing them
    settled: bool  # else they may still change


@dataclass(frozen=True)
class SpellingOverview:
    dictated: list[str]
    unknown: list[str]  # of those, the ones that may be slips in typing
    returning: list[ReturningWords]
    rules: Rules  # for showing these words


def overview_of(rules: Rules, ladders: Sequence[Written]) -> SpellingOverview:
    lists = [ladder for ladder in ladders if is_word_list(ladder.key)]
    dictated = [word for each in lists for word in each.key[1:]]
    names = [word for each in lists for word in each.names]
    plain = [word for word in dictated if word.isalpha() and word.islower()]
    unknown = [word for word in plain if rules.level_of(word) is None]
    return SpellingOverview(dictated, unknown, [], with_names(rules, dictated, names))


def spelling_overview(
    assignment: Assignment, rules: Rules, puzzles: Sequence[Puzzle]
) -> SpellingOverview:
    if not assignment.ladder_kind.asks_her_words:
        return SpellingOverview([], [], [], rules)
    names = distinct_names(list(assignment.audience()))
    lists = returning_words(assignment, list(names))
    return replace(
        overview_of(rules, puzzles),
        returning=[
            ReturningWords(
                pk, name, lists[pk].key[1:], as_written(rules, lists[pk]), lists[pk].pk is not None
            )
            for pk, name in names.items()
            if pk in lists
        ],
    )
