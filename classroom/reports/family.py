"""What a pupil's family is told: her own work in this class, and nothing of anyone else's."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from datetime import date

from django.db.models import Count, Max, Min, Q

from classroom.models import Pupil, SchoolClass
from classroom.my_climb.progress import progress_of
from classroom.my_climb.secrecy import secrets_from
from classroom.reports.accuracy import LATEST_TRIES, Accuracy, Level, Tally, accuracies
from classroom.reports.first_tries import (
    LadderTries,
    Outcome,
    WordTry,
    done_within,
    first_tries_in,
    work_in,
)
from classroom.reports.word_history import WordHistory, word_histories
from ladders import Rules, load_lexicon
from ladders.phonics.boxes import letters_of
from ladders.phonics.nonsense import nonsense_rows
from ladders.spelling_patterns import patterns_of
from ladders.suitability import may_offer

MOST_STRENGTHS, MOST_TO_PRACTISE, MOST_EXAMPLES, MOST_WORDS, MOST_LEARNT = 4, 3, 3, 8, 6
Fit = Callable[[WordTry], bool]


@dataclass(frozen=True)
class Topic:
    """A grapheme or a pattern, with words of her own that hold it."""

    language: str
    name: str
    is_pattern: bool
    examples: list[str]

    @property
    def letters(self) -> str:
        """Empty for a pattern that has a name instead, such as double letters."""
        if not self.is_pattern:
            return letters_of(self.name)
        return str(patterns_of(self.language)[self.name].label.params.get("letters", ""))


@dataclass(frozen=True)
class FamilyReport:
    pupil: Pupil
    language: str
    first_day: date | None = None
    last_day: date | None = None
    ladders: int = 0  # finished, in assignments and in My climb
    words_right: int = 0  # at the first try
    strengths: list[Topic] = field(default_factory=list)
    learnt: list[str] = field(default_factory=list)  # missed once, and right since
    to_practise: list[Topic] = field(default_factory=list)
    home_words: list[str] = field(default_factory=list)


def family_reports(
    school_class: SchoolClass, pupils: Sequence[Pupil], days: int | None = None
) -> list[FamilyReport]:
    if not pupils:
        return []
    work = work_in(school_class).filter(pupil__in=pupils)
    totals = (
        done_within(work, days)
        .values_list("pupil")
        .annotate(
            first=Min("started_at"),
            last=Max("active_at"),
            finished=Count("pk", filter=Q(finished_at__isnull=False)),
        )
    )
    done = {pk: rest for pk, *rest in totals}
    climbs = {each.pupil.pk: each for each in progress_of(school_class, days, pupils)}
    ladders = first_tries_in(work, days)
    fit = _fit_for_home(school_class, secrets_from(pupils[0]).assignment_ids)
    reports = []
    for pupil in pupils:
        own, climb = ladders.get(pupil.pk, []), climbs.get(pupil.pk)
        first, last, finished = done.get(pupil.pk, (None, None, 0))
        times = [at for at in (first, last, climb and climb.last_climbed) if at]
        dates = [at.astimezone(school_class.zone).date() for at in times]
        right = sum(each.outcome == Outcome.RIGHT for _at, tries in own for each in tries)
        words = [each for each in word_histories(own) if fit(each.last)]
        missed = [each for each in words if not each.right_at]
        strengths, to_practise = _topics(own, fit, {each.last.word for each in missed})
        practice = {word for topic in to_practise for word in topic.examples}
        learnt = [w.last.shown for w in words if w.right_at and w.last.shown not in practice]
        reports.append(
            FamilyReport(
                pupil,
                pupil.family_language or school_class.language,
                min(dates, default=None),
                max(dates, default=None),
                finished + (climb.climbed if climb else 0),
                right + (climb.words_right if climb else 0),
                strengths,
                _distinct(learnt, MOST_LEARNT),
                to_practise,
                _home_words(missed, to_practise),
            )
        )
    return reports


def _distinct(words: list[str], most: int) -> list[str]:
    return list(dict.fromkeys(words))[:most]


def _home_words(missed: list[WordHistory], to_practise: list[Topic]) -> list[str]:
    """First those that show what she is to practise, then those missed most often and lately."""
    examples = {word for topic in to_practise for word in topic.examples}
    missed = sorted(missed, key=lambda each: (each.last.shown not in examples, -len(each.misses)))
    return _distinct([each.last.shown for each in missed], MOST_WORDS)


def _fit_for_home(school_class: SchoolClass, secret_ids: Collection[int]) -> Fit:
    """No word goes home that is unsuitable, nonsense, or in a test that others have yet to sit."""
    rules: dict[str, Rules] = {}

    def is_fit(each: WordTry) -> bool:
        assignment = each.puzzle.assignment
        if (lexicon := assignment.lexicon) not in rules:
            rules[lexicon] = Rules(load_lexicon(lexicon), avoid=school_class.avoid)
        is_made_up = (
            each.word in nonsense_rows(each.language) or assignment.ladder_kind.by_sound
        ) and rules[lexicon].level_of(each.word) is None
        is_secret = assignment.pk in secret_ids
        return not (is_made_up or is_secret) and may_offer(rules[lexicon], each.word)

    return is_fit


def _topics(
    ladders: list[LadderTries], fit: Fit, still_missed: set[str]
) -> tuple[list[Topic], list[Topic]]:
    """What goes well, the hardest first; and what to practise, the weakest first."""
    rows = [*accuracies(ladders).values(), *accuracies(ladders, patterns=True).values()]
    secure = [row for row in rows if row.latest.level == Level.SECURE]
    secure.sort(key=lambda row: (not _was_hard(row), len(row.name) == 1, -row.overall.right))
    weak = [row for row in rows if row.latest.level in (Level.STRUGGLING, Level.NEARLY)]
    weak.sort(key=lambda row: row.latest.right / row.latest.tries)
    newest_first = [each for _at, tries in reversed(ladders) for each in tries]
    # A word that she has learnt since is something to practise only for want of any other.
    newest_first.sort(key=lambda each: each.word not in still_missed)

    def topics(chosen: list[Accuracy], is_right: bool, most: int) -> list[Topic]:
        found: dict[str, Topic] = {}
        for row in chosen:
            if len(found) == most:
                break
            topic = Topic(row.language, row.name, row.is_pattern, [])
            for each in newest_first:
                if topic.examples and not is_right and each.word not in still_missed:
                    break
                verdicts = each.credit.patterns if row.is_pattern else each.credit.graphemes
                is_example = (row.name, is_right) in verdicts and each.language == row.language
                if not is_example or (is_right and each.word in still_missed):
                    continue
                if each.shown not in topic.examples and fit(each):
                    topic.examples.append(each.shown)
                if len(topic.examples) == MOST_EXAMPLES:
                    break
            if topic.examples:  # German ck is a grapheme and a pattern, and is named once
                found.setdefault(topic.letters.strip("-") or row.name, topic)
        return list(found.values())

    to_practise = topics(weak, False, MOST_TO_PRACTISE)
    # Praise for ea beside a plea to practise ea (head) would only puzzle.
    named = {topic.letters for topic in to_practise}
    secure = [row for row in secure if letters_of(row.name) not in named]
    return topics(secure, True, MOST_STRENGTHS), to_practise


def _was_hard(row: Accuracy) -> bool:
    return Tally.of(row.verdicts[:LATEST_TRIES]).level == Level.STRUGGLING
