"""What a pupil's browser sends and gets."""

from typing import Any

from rest_framework import serializers

from classroom.api.board_serializers import BoardSerializer

MAX_EVENTS = 100


class PupilEventSerializer(serializers.Serializer[Any]):
    id = serializers.SlugField(max_length=40, help_text="Sending an id again changes nothing.")
    action = serializers.ChoiceField(["word", "back", "hint", "hand_in"])
    word = serializers.CharField(max_length=200, required=False, allow_blank=True)
    boxes = serializers.ListField(
        child=serializers.CharField(max_length=15),
        max_length=15,
        required=False,
        help_text="The word as graphemes, in place of `word`.",
    )
    position = serializers.IntegerField(min_value=0, max_value=1000, required=False)
    upward = serializers.BooleanField(
        required=False, help_text="At the board's `lower` part, where the end word is position 0."
    )
    follows = serializers.CharField(
        max_length=40,
        required=False,
        allow_blank=True,
        help_text="The board's `last_id`, or the id of the event sent before this one.",
    )
    typed_at = serializers.DateTimeField(required=False)
    withdrawn = serializers.BooleanField(
        required=False, help_text="Set the event aside, unless it has been stored already."
    )


class PupilEventsSerializer(serializers.Serializer[Any]):
    events = serializers.ListField(child=PupilEventSerializer(), max_length=MAX_EVENTS)


class OutboxSerializer(PupilEventsSerializer):
    ticket = serializers.SlugField(max_length=32)


class TrialEventsSerializer(PupilEventsSerializer):
    carried = serializers.CharField(
        max_length=20_000, default="", allow_blank=True, help_text="From the last answer, if any."
    )


class ReceiptSerializer(serializers.Serializer[Any]):
    stored = serializers.ListField(child=serializers.CharField())
    gone = serializers.BooleanField(help_text="The ladder was erased: stop sending its words.")


class PupilsBoardSerializer(BoardSerializer):
    submission = serializers.IntegerField()
    revision = serializers.IntegerField()
    last_id = serializers.CharField(allow_blank=True)


class TrialBoardSerializer(PupilsBoardSerializer):
    submission = serializers.IntegerField(allow_null=True, help_text="Null: nothing is stored.")
    carried = serializers.CharField(help_text="Send this with the next events.")


class MyPieceSerializer(serializers.Serializer[Any]):
    puzzle = serializers.IntegerField(source="puzzle.pk")
    position = serializers.IntegerField(source="puzzle.position")
    finished = serializers.BooleanField()


class MyWorkSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="assignment.pk")
    title = serializers.CharField(source="assignment.title")
    note = serializers.CharField(source="assignment.note", allow_blank=True)
    kind = serializers.CharField(source="assignment.kind")
    mode = serializers.CharField(source="assignment.mode")
    due_at = serializers.DateTimeField(allow_null=True, help_text="Her own, if she has more time.")
    ladders = MyPieceSerializer(source="listed_pieces", many=True)
    is_being_dealt = serializers.BooleanField(
        help_text="Own ladders are still being made: ask again in a second or two."
    )
