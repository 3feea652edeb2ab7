"""Who is in which team, and whose turn it is."""

import random
from collections.abc import Sequence

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.classes.locks import lock
from classroom.errors import Conflict, Refusal
from classroom.models import Assignment, Group, Pupil, Relay, RelayMember, RelayTeam
from classroom.models.prepared import PreparedQuery
from classroom.relays.emblems import MAX_TEAMS

Lineup = list[list[Pupil]]
USUAL_TEAM_SIZE = 4


def rungs_to_fill(assignment: Assignment, key: Sequence[str]) -> int:
    kind, par = assignment.ladder_kind, len(key) - 1
    is_end_given = kind.shows_end(hide_end=assignment.hide_end, par=par) and not kind.any_route
    return max(1, par - is_end_given)


def usual_team_count(pupils: int, rungs: int) -> int:
    """Small enough, if the class allows it, for everyone to have a rung."""
    size = max(2, min(USUAL_TEAM_SIZE, rungs))
    return max(1, min(MAX_TEAMS, -(-pupils // size)))


def draw_teams(pupils: Sequence[Pupil], count: int) -> Lineup:
    if count > len(pupils):
        raise Refusal(_("There are more teams than pupils."))
    return _filled([[] for _team in range(count)], pupils)


def teams_from_groups(pupils: Sequence[Pupil], groups: Sequence[Group]) -> Lineup:
    """A pupil plays for the first of her groups, or if she has none for the smallest team."""
    teams, rest = [], set(pupils)
    for group in groups:
        if members := list(rest.intersection(group.pupils.all())):
            teams.append(random.sample(members, len(members)))
            rest.difference_update(members)
    if not teams:
        raise Refusal(_("Tick a group that has pupils here today."))
    if len(teams) > MAX_TEAMS:
        raise Refusal(_("A relay has at most %(limit)s teams.") % {"limit": MAX_TEAMS})
    return _filled(teams, list(rest))


def _filled(teams: Lineup, pupils: Sequence[Pupil]) -> Lineup:
    for pupil in random.sample(pupils, len(pupils)):
        min(teams, key=len).append(pupil)
    return teams


def present_members() -> QuerySet[RelayMember]:
    return RelayMember.objects.present().select_related("pupil")


def members_of(team: RelayTeam) -> list[RelayMember]:
    return list(present_members().filter(team=team))


def in_turn(baton: int, members: Sequence[RelayMember]) -> RelayMember | None:
    return next((each for each in members if each.pk >= baton), members[0] if members else None)


def next_baton(baton: int, members: Sequence[RelayMember]) -> int:
    runner = in_turn(baton, members)
    following = runner and in_turn(runner.pk + 1, members)
    return following.pk if following else baton


_running_team = PreparedQuery(
    lambda pk, class_id: RelayTeam.objects.visible_to(
        Pupil(pk=pk, school_class_id=class_id)
    ).filter(relay__ends_at__gt=Now()),
    int,
    int,
)


def running_team(pupil: Pupil) -> RelayTeam | None:
    """Prepared, since every home page that is open keeps asking."""
    return _running_team.first(pupil.pk, pupil.school_class_id)


@transaction.atomic
def place(relay: Relay, pupil: Pupil, team: RelayTeam | None) -> None:
    """Put the pupil at the end of this team's line, or with None in no team."""
    lock(relay.school_class)
    require_running(relay)
    before = relay.members.filter(pupil=pupil).select_related("team").first()
    if before and before.team == team:
        return
    if before:
        changes: dict[str, object] = {"revision": F("revision") + 1}
        if before == in_turn(before.team.baton, members := members_of(before.team)):
            changes |= {"baton": next_baton(before.pk, members), "active_at": timezone.now()}
        RelayTeam.objects.filter(pk=before.team_id).update(**changes)
        before.delete()
    if team:
        relay.members.create(team=team, pupil=pupil)


def require_running(relay: Relay) -> None:
    if relay.phase == Relay.Phase.OVER:
        raise Conflict(_("The relay is over."))
