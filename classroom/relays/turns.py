"""What a member's word, suggestion or skip does to the team.

An event is judged without a lock, and written only if the team's `revision` has not moved.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.answers.climb import climb_of
from classroom.answers.events import STORED_LETTERS, Event
from classroom.answers.log import COLLISIONS_TOLERATED, Overtaken, new_event
from classroom.answers.unsaved import advance, snapshot
from classroom.kinds.climb import Task
from classroom.models import Entry, Pupil, Relay, RelayMember, RelayTeam
from classroom.relays.copies import submission_of
from classroom.relays.lifecycle import end_if_all_finished
from classroom.relays.lineups import in_turn, members_of, next_baton
from ladders import normalize
from ladders.suitability import may_offer

SUGGEST, SKIP = "suggest", "skip"
ACTIONS = ["word", "back", "hint", SUGGEST, SKIP]
PATIENCE = timedelta(seconds=45)  # until teammates may skip one who does nothing
IDS_KEPT = 100  # an older event names a turn that has passed
TURN_FIELDS = (
    *("progress", "slips", "finished_at", "baton", "turn", "rung_turn", "active_at"),
    *("event_ids", "revision"),
)


@dataclass
class Outcome:
    """What to tell the sender: the entry's verdict, or else the note."""

    entries: list[Entry] = field(default_factory=list)
    note: str = ""


def is_climbing(team: RelayTeam) -> bool:
    return team.relay.phase == Relay.Phase.CLIMBING and not team.finished_at


def may_answer(team: RelayTeam, members: Sequence[RelayMember], pupil: Pupil) -> bool:
    runner = in_turn(team.baton, members)
    has_baton = runner is not None and (team.relay.one_device or runner.pupil_id == pupil.pk)
    return has_baton and is_climbing(team)


def may_skip(team: RelayTeam, members: Sequence[RelayMember], pupil: Pupil) -> bool:
    has_waited = is_climbing(team) and timezone.now() - team.active_at >= PATIENCE
    return len(members) > 1 and (has_waited or may_answer(team, members, pupil))


def play(team: RelayTeam, pupil: Pupil | None, event: Event, turn: int | None) -> Outcome:
    """Follow a pupil's event, or with None the teacher's. `turn` is the one that the sender saw."""
    seen = team.turn if turn is None else turn
    for _attempt in range(COLLISIONS_TOLERATED):
        try:
            return _play(team, pupil, event, seen)
        except Overtaken:
            team.refresh_from_db(fields=TURN_FIELDS)
    raise Overtaken


def skip_turn(team: RelayTeam, turn: int | None) -> None:
    play(team, None, new_event(SKIP), turn)


def _play(team: RelayTeam, pupil: Pupil | None, event: Event, turn: int) -> Outcome:
    if not is_climbing(team):
        return Outcome()
    members, is_current = members_of(team), turn == team.turn
    is_retry = event.id in team.event_ids
    if event.kind == SKIP:
        if is_current and not is_retry and (pupil is None or may_skip(team, members, pupil)):
            _hand_over(team, members)
            _save(team, event)
        return Outcome()
    if pupil and is_current and event.kind != SUGGEST and may_answer(team, members, pupil):
        return _answer(team, members, event, is_retry)
    if pupil and event.kind in (SUGGEST, Entry.Kind.WORD) and not is_retry:
        return Outcome(note=_suggest(team, pupil, event, turn))
    return Outcome()


def _answer(team: RelayTeam, members: list[RelayMember], event: Event, is_retry: bool) -> Outcome:
    submission = submission_of(team)
    if event.kind != Entry.Kind.BACK:
        event = replace(event, position=None)  # rungs are climbed in order
    elif climb_of(submission).has_numbered_rungs:
        return Outcome()  # every word that stands there is right
    (entry,) = advance(submission, [event])
    if entry.outcome == Entry.Outcome.SET_ASIDE:
        return Outcome([entry])
    has_moved = entry.outcome == Entry.Outcome.APPLIED
    if is_retry:  # a refusal is told again, and counts once
        return Outcome([] if has_moved else [entry])
    team.progress, team.finished_at = snapshot(submission), submission.finished_at
    team.slips += not has_moved or entry.kind == Entry.Kind.HINT
    team.active_at = timezone.now()
    if entry.kind == Entry.Kind.BACK:
        team.turn += 1
    elif has_moved:
        _hand_over(team, members)
    spent = RelayMember.objects.filter(team=team).exclude(suggestion="")
    if has_moved:
        team.rung_turn = team.turn
    else:
        spent = spent.filter(suggestion=entry.word)
    with transaction.atomic():
        _save(team, event)
        spent.update(suggestion="")
    if team.finished_at:
        end_if_all_finished(team.relay)
    return Outcome([entry])


def _suggest(team: RelayTeam, pupil: Pupil, event: Event, turn: int) -> str:
    """Show the word to the team. A word that missed its turn becomes a suggestion too."""
    task = climb_of(submission_of(team)).task
    word = task.rules.spelling(normalize(event.word)[:STORED_LETTERS], meant=task.key)
    if not _is_fit_to_show(task, word):
        return _("That word cannot be suggested. Check the spelling, or try another.")
    named = {"word": task.rules.shown(word)}
    if turn < team.rung_turn:
        return _("Your team climbed on before “%(word)s” arrived.") % named
    with transaction.atomic():
        _save(team, event)
        team.members.filter(pupil=pupil).update(suggestion=word)
    return _("Your team can see your idea: “%(word)s”.") % named


def _is_fit_to_show(task: Task, word: str) -> bool:
    """A word of the key, or a harmless one of the list: no filter knows every rude non-word."""
    if word and task.index_in(task.key, word) is not None:
        return True
    rules = task.rules
    is_known = rules.level_of(word) is not None or rules.allows(rules.identity(word))
    return is_known and may_offer(rules, word)


def _hand_over(team: RelayTeam, members: Sequence[RelayMember]) -> None:
    team.baton, team.active_at = next_baton(team.baton, members), timezone.now()
    team.turn += 1


def _save(team: RelayTeam, event: Event) -> None:
    unchanged = RelayTeam.objects.filter(pk=team.pk, revision=team.revision)
    team.event_ids = [*team.event_ids, event.id][-IDS_KEPT:]
    team.revision += 1
    if not unchanged.update(**{name: getattr(team, name) for name in TURN_FIELDS}):
        raise Overtaken
