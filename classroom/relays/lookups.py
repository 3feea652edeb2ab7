"""From an id in an address to a relay, or to a pupil's team in it, or a 404."""

from django.shortcuts import get_object_or_404

from classroom.models import Pupil, Puzzle, Relay, RelayTeam, Teacher


def shared_puzzle_or_404(teacher: Teacher, pk: int) -> Puzzle:
    puzzles = Puzzle.objects.visible_to(teacher).select_related("assignment__school_class")
    return get_object_or_404(puzzles, pk=pk, pupil=None)


def relay_or_404(teacher: Teacher, pk: int) -> Relay:
    relays = Relay.objects.visible_to(teacher)
    return get_object_or_404(relays.select_related("school_class"), pk=pk)


def own_team_or_404(pupil: Pupil, relay_id: int) -> RelayTeam:
    teams = RelayTeam.objects.visible_to(pupil).select_related("relay__school_class")
    return get_object_or_404(teams, relay=relay_id)
