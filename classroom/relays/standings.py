"""How the teams stand, for the teacher and the projector. It holds no word of any ladder."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import translation

from classroom.models import Relay, RelayTeam
from classroom.names.labels import short_names
from classroom.relays.copies import assignment_of
from classroom.relays.emblems import Emblem, emblem_of
from classroom.relays.lineups import in_turn, present_members, rungs_to_fill
from classroom.relays.turns import is_climbing

PLACES_SHOWN = 3  # so that nobody comes last


@dataclass
class Player:
    pupil: int
    name: str
    in_turn: bool = False


@dataclass
class Standing:
    team: RelayTeam
    emblem: Emblem
    members: list[Player]
    height: int
    place: int | None = None


@dataclass
class Standings:
    relay: Relay
    title: str
    rungs: int
    teams: list[Standing]
    not_playing: list[Player]


def standings_of(relay: Relay) -> Standings:
    assignment = assignment_of(relay)
    rungs = rungs_to_fill(assignment, relay.ladder["key"])
    members = list(present_members().filter(relay=relay))
    names = short_names({*relay.school_class.pupils.present(), *(m.pupil for m in members)})
    teams = []
    for team in relay.teams.all():
        own = [member for member in members if member.team_id == team.pk]
        runner = in_turn(team.baton, own) if is_climbing(team) else None
        players = [Player(m.pupil_id, names.pop(m.pupil_id), m == runner) for m in own]
        # A longer way than the key's waits below the top.
        height = rungs if team.finished_at else min(_steps(team), rungs - 1)
        with translation.override(relay.school_class.language):  # as on the pupils' devices
            teams.append(Standing(team, emblem_of(team.number), players, height))
    if relay.phase == Relay.Phase.OVER:
        finishers = sorted((each for each in teams if each.team.finished_at), key=_merit)
        for place, standing in enumerate(finishers[:PLACES_SHOWN], 1):
            standing.place = place
    others = sorted((Player(pk, name) for pk, name in names.items()), key=lambda p: p.name)
    return Standings(relay, assignment.title, rungs, teams, others)


def _steps(team: RelayTeam) -> int:
    return sum(1 for word in team.progress.get("ladder", [])[1:] if word)


def _merit(standing: Standing) -> tuple[int, int, datetime | None]:
    """Accuracy, then the shorter ladder, and only then speed."""
    return standing.team.slips, _steps(standing.team), standing.team.finished_at
