"""From a submission, or a pupil and a position, to the work that is to be marked."""

from django.http import Http404

from classroom.models import Submission
from classroom.reports.standings import LadderWork, Standing, answer_of


def answer_in(submission: Submission) -> LadderWork:
    return LadderWork(submission.assignment, submission.pupil, submission.puzzle, submission)


def answer_or_404(everyone: list[Standing], pupil_id: int, position: int) -> LadderWork:
    if answer := answer_of(everyone, pupil_id, position):
        return answer
    raise Http404


def standing_or_404(everyone: list[Standing], pupil_id: int) -> Standing:
    for standing in everyone:
        if standing.pupil.pk == pupil_id:
            return standing
    raise Http404
