"""What a pupil's report says of her words, graphemes and patterns."""

from dataclasses import dataclass

from classroom.models import Pupil, Submission, Teacher
from classroom.reports.accuracy import Timeline, over_time
from classroom.reports.first_tries import first_tries_in
from classroom.reports.word_history import WordHistory, word_histories


@dataclass(frozen=True)
class Evidence:
    words: list[WordHistory]
    timeline: Timeline


def evidence_of(teacher: Teacher, pupil: Pupil, days: int | None = None) -> Evidence:
    """Work from an earlier class counts only if this teacher teaches it too."""
    work = Submission.objects.visible_to(teacher).filter(pupil=pupil)
    ladders = first_tries_in(work, days).get(pupil.pk, [])
    return Evidence(word_histories(ladders), over_time(ladders, pupil.school_class, teacher))
