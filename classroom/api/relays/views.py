"""Running a relay, and playing in one."""

from typing import Any

from django.core.exceptions import ValidationError
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from classroom.answers.events import Event
from classroom.api.base import TeacherViewSet, validate
from classroom.api.permissions import IsPupil, pupil_of
from classroom.api.relays import serializers as shapes
from classroom.models import Relay
from classroom.relays.forms import RelayForm
from classroom.relays.lifecycle import end_relay, start_relay
from classroom.relays.lineups import members_of, place, running_team
from classroom.relays.lookups import own_team_or_404, relay_or_404, shared_puzzle_or_404
from classroom.relays.standings import standings_of
from classroom.relays.team_board import stamp_of, team_board
from classroom.relays.turns import play, skip_turn
from classroom.web.lookups import class_or_404, pupils_or_404

Standings = shapes.RelayStandingsSerializer


def _standings(relay: Relay, status: int = 200) -> Response:
    return Response(Standings(standings_of(relay)).data, status)


class Relays(TeacherViewSet[Relay]):
    serializer_class = shapes.RelaySerializer
    queryset = Relay.objects.none()

    def list(self, request: Request, pk: int) -> Response:
        """A class's relays of the last week, the newest first."""
        page = self.paginate_queryset(class_or_404(self.teacher, pk).relays.all())
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(request=shapes.NewRelaySerializer, responses={201: Standings})
    def create(self, request: Request, pk: int) -> Response:
        """Gather teams for a relay on this ladder. Any other relay of the class ends."""
        puzzle = shared_puzzle_or_404(self.teacher, pk)
        everyone = puzzle.assignment.school_class.pupils.present().values_list("pk", flat=True)
        asked: dict[str, Any] = validate(shapes.NewRelaySerializer, request.data)
        form = RelayForm({"pupils": [*everyone], **asked}, puzzle)
        if not form.is_valid():
            raise ValidationError(form.errors.as_data())
        return _standings(form.save(), 201)

    @extend_schema(responses=Standings)
    def retrieve(self, request: Request, pk: int) -> Response:
        """How the teams stand."""
        return _standings(relay_or_404(self.teacher, pk))

    @extend_schema(request=None, responses=Standings)
    def start(self, request: Request, pk: int) -> Response:
        """Show the teams the ladder, and start the timer."""
        start_relay(relay := relay_or_404(self.teacher, pk))
        return _standings(relay)

    @extend_schema(request=None, responses=Standings)
    def end(self, request: Request, pk: int) -> Response:
        """End it now."""
        end_relay(relay := relay_or_404(self.teacher, pk))
        return _standings(relay)

    @extend_schema(request=shapes.RelaySkipSerializer, responses=Standings)
    def skip(self, request: Request, pk: int) -> Response:
        """Give a team's turn to its next member."""
        relay = relay_or_404(self.teacher, pk)
        asked = validate(shapes.RelaySkipSerializer, request.data)
        skip_turn(get_object_or_404(relay.teams, number=asked["team"]), asked.get("turn"))
        return _standings(relay)

    @extend_schema(request=shapes.RelayPlaceSerializer, responses=Standings)
    def place(self, request: Request, pk: int) -> Response:
        """Put a pupil into a team, or take her out."""
        relay = relay_or_404(self.teacher, pk)
        asked = validate(shapes.RelayPlaceSerializer, request.data)
        (pupil,) = pupils_or_404(relay.school_class, [asked["pupil"]])
        team = asked["team"] and get_object_or_404(relay.teams, number=asked["team"])
        place(relay, pupil, team)
        return _standings(relay)


class MyRunningRelay(APIView):
    permission_classes = [IsPupil]

    @extend_schema(responses=shapes.MyRelaySerializer)
    def get(self, request: Request) -> Response:
        """The running relay in which the pupil has a team."""
        team = running_team(pupil_of(request))
        return Response({"relay": team and team.relay_id})


class MyTeam(APIView):
    permission_classes = [IsPupil]

    @extend_schema(
        parameters=[OpenApiParameter("seen", description="The last `stamp`.")],
        responses={200: shapes.TeamBoardSerializer, 204: None},
    )
    def get(self, request: Request, pk: int) -> Response:
        """The pupil's team and its ladder."""
        pupil = pupil_of(request)
        team = own_team_or_404(pupil, pk)
        members = members_of(team)
        if request.query_params.get("seen") == stamp_of(team, members, pupil):
            return Response(status=204)
        return Response(team_board(team, members, pupil))

    @extend_schema(request=shapes.RelayEventSerializer, responses=shapes.TeamBoardSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Add a word, go back, take a hint, suggest or skip. A word out of turn is a suggestion."""
        pupil = pupil_of(request)
        team = own_team_or_404(pupil, pk)
        sent = validate(shapes.RelayEventSerializer, request.data)
        outcome = play(team, pupil, Event.of(sent), sent.get("turn"))
        return Response(team_board(team, members_of(team), pupil, outcome))
