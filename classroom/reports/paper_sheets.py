"""Marking a pupil's whole sheet at once, from what differs from the key."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.db import transaction
from django.utils.translation import gettext as _

from classroom.answers import paper
from classroom.answers.events import STORED_LETTERS
from classroom.errors import Refusal, reason_for
from classroom.models import Submission
from classroom.reports.marking import MAX_PAPER_TEXT, refuse_over_online_work, refusing_clearly
from classroom.reports.standings import LadderWork, Standing
from ladders import normalize

MAX_PAPER_WORD = STORED_LETTERS
MAX_SHEET_LADDERS = 100


@dataclass(frozen=True)
class Written:
    """One ladder of a sheet. With nothing given, it is all right."""

    rungs: Mapping[int, str] = field(default_factory=dict)
    whole: str | None = None
    skip: bool = False


def ladders_of(standing: Standing) -> list[LadderWork]:
    return [answer for answer in standing.answers if answer.is_dealt]


def mark_sheet(
    standing: Standing, written: Mapping[int, Written], *, replace: bool
) -> list[Submission]:
    """Mark all of the pupil's ladders, or none. `written` goes by the ladders' positions."""
    answers = {answer.position: answer for answer in ladders_of(standing)}
    if unknown := written.keys() - answers.keys():
        raise Refusal(_("This pupil has no ladder %(number)s.") % {"number": min(unknown)})
    sheet = []
    for number, (position, answer) in enumerate(answers.items(), 1):
        ladder = written.get(position, Written())
        try:
            if not ladder.skip:
                sheet.append((answer, _words(answer, ladder)))
        except Refusal as error:
            if len(answers) == 1:
                raise
            named = {"number": number, "reason": reason_for(error)}
            raise Refusal(_("Ladder %(number)s: %(reason)s") % named) from None
    if not replace:
        for answer, _written in sheet:
            refuse_over_online_work(answer)
    with transaction.atomic():
        return [_enter(answer, words) for answer, words in sheet]


def _words(answer: LadderWork, written: Written) -> list[str]:
    too_long = any(len(word) > MAX_PAPER_WORD for word in written.rungs.values())
    if too_long or len(written.whole or "") > MAX_PAPER_TEXT:
        sentence = _("A rung takes at most %(word)s characters, and a whole ladder %(ladder)s.")
        raise Refusal(sentence % {"word": MAX_PAPER_WORD, "ladder": MAX_PAPER_TEXT})
    if written.whole is None:
        return paper.words_but_for(answer.puzzle, written.rungs)
    if written.rungs:
        raise Refusal(_("Give either single rungs or the whole ladder."))
    return paper.words_in(answer.puzzle, written.whole)


def _enter(answer: LadderWork, words: list[str]) -> Submission:
    work = answer.submission
    if work and work.on_paper and work.closed and work.ladder[1:] == list(map(normalize, words)):
        return work
    with refusing_clearly(answer):
        return paper.enter_words(answer.puzzle, answer.pupil, words)


@transaction.atomic
def take_sheet_back(standing: Standing) -> None:
    for answer in standing.answers:
        if answer.submission and answer.on_paper:
            paper.take_back(answer.submission.pk)
