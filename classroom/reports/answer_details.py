"""A pupil's ladder and its log, in the form that a teacher reads."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import timedelta

from django.utils.translation import gettext as _

from classroom.display.tiles import Tile, as_drawn, tiles_of
from classroom.languages import say
from classroom.models import Entry, Submission
from ladders import Rules, explain

NOTABLE_DELAY = timedelta(minutes=2)


@dataclass(frozen=True)
class MarkedRung:
    text: str  # "" for a clue that is not answered
    tiles: list[Tile]
    faults: list[str]
    first_try: str = ""
    after_gap: bool = False  # the top of a part that was built upward, and is not joined

    @property
    def blocked(self) -> bool:
        return "blocked" in self.faults


def _rung(
    rules: Rules, word: str, before: str, faults: list[str], first_try: str = ""
) -> MarkedRung:
    return MarkedRung(
        rules.shown(word),
        as_drawn(tiles_of(word, before, rules)) if word else [],
        faults,
        first_try,
    )


def rungs_of(submission: Submission, rules: Rules) -> list[MarkedRung]:
    ladder = submission.ladder
    first_tries = submission.first_tries or [""] * len(ladder)
    rungs = zip(ladder, ["", *ladder], submission.faults, first_tries, strict=False)
    upper = [_rung(rules, *rung) for rung in rungs][not ladder[0] :]  # a list has no start word
    return upper + _lower_rungs(submission, rules) if submission.lower else upper


def _lower_rungs(submission: Submission, rules: Rules) -> list[MarkedRung]:
    words = [submission.puzzle.end, *submission.lower]
    faults: list[list[str]] = [[], *submission.lower_faults]
    rungs = zip(words, ["", *words], faults, strict=False)
    top, *rest = reversed([_rung(rules, *rung) for rung in rungs])
    return [replace(top, after_gap=True), *rest]


@dataclass(frozen=True)
class LogLine:
    entry: Entry
    label: str
    tone: str
    rung: MarkedRung | None
    reasons: list[str]

    @property
    def was_delayed(self) -> bool:
        typed_at = self.entry.typed_at
        return typed_at is not None and self.entry.received_at - typed_at > NOTABLE_DELAY


def log_lines(entries: Iterable[Entry], rules: Rules) -> list[LogLine]:
    lines = []
    for entry in entries:
        if entry.on_paper and entry.kind in (Entry.Kind.BACK, Entry.Kind.HAND_IN):
            continue  # nobody did these: they frame the words of a sheet
        faults = entry.fault_codes
        reasons = [say(explain(rules, entry.before, entry.word, fault)) for fault in faults]
        # A word that was set aside was never judged, and may be blocked all the same.
        if entry.word and "blocked" not in faults and rules.is_blocked(entry.word):
            faults = [*faults, "blocked"]
        rung = _rung(rules, entry.word, entry.before, faults) if entry.word else None
        lines.append(LogLine(entry, *_label_and_tone(entry), rung, reasons))
    return lines


def _label_and_tone(entry: Entry) -> tuple[str, str]:
    if entry.outcome == Entry.Outcome.SET_ASIDE:
        if entry.kind == Entry.Kind.REOPEN and not entry.on_paper:
            return _("Reopened, then closed again"), ""
        return _("No hint given") if entry.kind == Entry.Kind.HINT else _("Set aside"), ""
    if entry.outcome == Entry.Outcome.REFUSED:
        return _("Refused"), "error"
    if entry.kind == Entry.Kind.WORD:
        if entry.faults:
            return _("Step %(number)s, wrong") % {"number": entry.position}, "error"
        return _("Step %(number)s") % {"number": entry.position}, "success"
    if entry.kind == Entry.Kind.HINT:
        return _("Hint"), "warning"
    if entry.kind == Entry.Kind.BACK:
        return _("Went back"), "info"
    if entry.kind == Entry.Kind.HAND_IN:
        return _("Handed in"), "info"
    return _("Typed in from paper") if entry.on_paper else _("Reopened by a teacher"), "info"
