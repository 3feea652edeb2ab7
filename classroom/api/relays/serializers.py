"""Relays, as the teacher and as a pupil see them."""

from typing import Any

from rest_framework import serializers

from classroom.api.answers.serializers import PupilEventSerializer
from classroom.api.board_serializers import BoardSerializer
from classroom.models import Relay
from classroom.relays.emblems import MAX_TEAMS
from classroom.relays.lifecycle import MAX_MINUTES
from classroom.relays.turns import ACTIONS

MAX_IDS = 1000
PHASES = "gathering, climbing or over"


def _ids(help_text: str) -> serializers.ListField:
    return serializers.ListField(
        child=serializers.IntegerField(), max_length=MAX_IDS, required=False, help_text=help_text
    )


def _turn() -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=0, required=False, help_text="The team's `turn`, as the sender last saw it."
    )


class NewRelaySerializer(serializers.Serializer[Any]):
    teams = serializers.IntegerField(
        min_value=1, max_value=MAX_TEAMS, required=False, help_text="How many to draw."
    )
    groups = _ids("A team of each, in place of drawn ones.")
    pupils = _ids("Who plays. By default the whole class.")
    one_device = serializers.BooleanField(required=False)
    minutes = serializers.IntegerField(
        min_value=1, max_value=MAX_MINUTES, required=False, allow_null=True
    )


class RelaySkipSerializer(serializers.Serializer[Any]):
    team = serializers.IntegerField(min_value=1, max_value=MAX_TEAMS)
    turn = _turn()


class RelayPlaceSerializer(serializers.Serializer[Any]):
    pupil = serializers.IntegerField()
    team = serializers.IntegerField(
        min_value=1, max_value=MAX_TEAMS, allow_null=True, help_text="Null takes the pupil out."
    )


class RelayPlayerSerializer(serializers.Serializer[Any]):
    pupil = serializers.IntegerField()
    name = serializers.CharField()
    in_turn = serializers.BooleanField()


class RelayTeamSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(source="team.number")
    name = serializers.CharField(source="emblem.name")
    members = RelayPlayerSerializer(many=True)
    turn = serializers.IntegerField(source="team.turn")
    height = serializers.IntegerField(help_text="From 0 to the relay's `rungs`.")
    slips = serializers.IntegerField(source="team.slips", help_text="Refused words and hints.")
    finished_at = serializers.DateTimeField(source="team.finished_at", allow_null=True)
    place = serializers.IntegerField(allow_null=True, help_text="1 to 3, once the relay is over.")


class RelaySerializer(serializers.ModelSerializer[Relay]):
    phase = serializers.CharField(help_text=PHASES)
    seconds_left = serializers.IntegerField(allow_null=True)

    class Meta:
        model = Relay
        fields = [
            *("id", "school_class", "assignment", "phase", "one_device", "minutes"),
            *("seconds_left", "created_at", "started_at"),
        ]


class RelayStandingsSerializer(serializers.Serializer[Any]):
    relay = RelaySerializer()
    title = serializers.CharField()
    rungs = serializers.IntegerField()
    teams = RelayTeamSerializer(many=True)
    not_playing = RelayPlayerSerializer(many=True)


class RelayEventSerializer(PupilEventSerializer):
    action = serializers.ChoiceField(ACTIONS)
    turn = _turn()
    follows = typed_at = upward = withdrawn = None  # type: ignore[assignment]


class MyRelaySerializer(serializers.Serializer[Any]):
    relay = serializers.IntegerField(allow_null=True, help_text="The id of the running one.")


class TeammateSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    in_turn = serializers.BooleanField()
    suggestion = serializers.CharField(allow_blank=True)


class TeamBoardSerializer(serializers.Serializer[Any]):
    team = serializers.IntegerField(help_text="Its number.")
    stamp = serializers.CharField(help_text="Send it as `seen`, to get 204 while nothing changes.")
    phase = serializers.CharField(help_text=PHASES)
    seconds_left = serializers.IntegerField(allow_null=True)
    turn = serializers.IntegerField()
    rung_turn = serializers.IntegerField(help_text="The turn in which the ladder last moved.")
    headline = serializers.CharField(allow_blank=True)
    may_answer = serializers.BooleanField()
    skip_label = serializers.CharField(allow_blank=True, help_text="Empty unless she may skip.")
    members = TeammateSerializer(many=True)
    board = BoardSerializer(allow_null=True, help_text="Null until the teacher starts it.")
