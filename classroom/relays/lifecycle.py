"""Making a relay, starting it, ending it and forgetting it."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.classes.locks import lock
from classroom.errors import Conflict
from classroom.models import Puzzle, Relay, RelayMember
from classroom.models.batches import delete_in_batches
from classroom.relays.copies import ladder_of, options_of
from classroom.relays.lineups import Lineup, require_running

MAX_MINUTES = 60
LAPSES_AFTER = timedelta(hours=3)
KEPT = timedelta(days=7)


@transaction.atomic
def create_relay(
    puzzle: Puzzle, lineup: Lineup, *, one_device: bool = False, minutes: int | None = None
) -> Relay:
    """Gather the teams. A class plays one relay at a time, so any other ends."""
    assignment, now = puzzle.assignment, timezone.now()
    school_class = assignment.school_class
    lock(school_class)
    if not puzzle.is_complete:
        raise Conflict(_("This ladder is not ready yet."))
    if school_class.archived_at:
        raise Conflict(_("The pupils of an archived class cannot sign in."))
    school_class.relays.running().update(ends_at=now)
    relay = school_class.relays.create(
        assignment=assignment,
        options=options_of(assignment),
        ladder=ladder_of(puzzle),
        word_list_id=assignment.word_list_id,
        one_device=one_device,
        minutes=minutes,
        ends_at=now + LAPSES_AFTER,
    )
    for number, pupils in enumerate(lineup, 1):
        team = relay.teams.create(number=number)
        RelayMember.objects.bulk_create(
            RelayMember(relay=relay, team=team, pupil=pupil) for pupil in pupils
        )
    return relay


@transaction.atomic
def start_relay(relay: Relay) -> None:
    """Show the ladder and start the timer. A second press changes nothing."""
    require_running(relay)
    now = timezone.now()
    length = timedelta(minutes=relay.minutes) if relay.minutes else LAPSES_AFTER
    gathering = Relay.objects.running().filter(pk=relay.pk, started_at=None)
    if gathering.update(started_at=now, ends_at=now + length):
        relay.teams.update(active_at=now)
    relay.refresh_from_db(fields=["started_at", "ends_at"])


def end_relay(relay: Relay) -> None:
    Relay.objects.running().filter(pk=relay.pk).update(ends_at=timezone.now())
    relay.refresh_from_db(fields=["ends_at"])


def end_if_all_finished(relay: Relay) -> None:
    if not RelayMember.objects.present().filter(relay=relay, team__finished_at=None).exists():
        end_relay(relay)


def forget_old_relays() -> None:
    delete_in_batches(Relay.objects.filter(ends_at__lt=timezone.now() - KEPT), size=5)
