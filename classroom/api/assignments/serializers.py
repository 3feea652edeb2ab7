"""The shapes of assignments, their ladders and their jobs."""

from datetime import datetime
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from classroom.assignments import ladder_requests, overview
from classroom.assignments.clues import MAX_CLUE_LENGTH
from classroom.assignments.keys import MAX_KEY_WORDS
from classroom.assignments.ladder_edits import MAX_WORDS_WITHOUT
from classroom.assignments.options import due_warnings
from classroom.assignments.several_classes import MAX_CLASSES
from classroom.assignments.typed_ladders import MAX_PASTED
from classroom.models import Assignment, HelpLevel, Job, Puzzle
from classroom.web.forms import MAX_LISTED_WORDS, checked_words
from ladders import MAX_LETTERS, MIN_LETTERS, MOVES
from ladders.generate.chains import AIMS
from ladders.imports.pasted_ladders import split_ladders
from ladders.phonics.registry import ALL_GRAPHEMES, ALL_STAGES

MAX_IDS = 2000
# A held ladder counts as ready, so that a program which waits for a search need not know of it.
STATUS_CHOICES = [each for each in Puzzle.Status.choices if each[0] != Puzzle.Status.HELD]


def id_field(**kwargs: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=2**63 - 1, **kwargs)


def word_field(**kwargs: Any) -> serializers.CharField:
    return serializers.CharField(max_length=40, **kwargs)


def list_of(child: Any, limit: int, **kwargs: Any) -> serializers.ListField:
    return serializers.ListField(child=child, max_length=limit, required=False, **kwargs)


def tidy_words(words: list[str]) -> list[str]:
    return checked_words(" ".join(words))


class ClassTimeField(serializers.DateTimeField):
    """A time without an offset stays so, to be read in the class's zone."""

    def enforce_timezone(self, value: datetime) -> datetime:
        return value


class RowIdsField(serializers.ListField):
    child = id_field()

    def to_representation(self, data: Any) -> list[int]:
        return [row.pk for row in data.all()]


class HoldSerializer(serializers.Serializer[Any]):
    hold = serializers.BooleanField(
        default=False, help_text="If it is assigned: keep new ladders from pupils until released."
    )


class LadderWishSerializer(HoldSerializer):
    """Which ladders to find. Each source reads only the fields that name it."""

    source = serializers.ChoiceField(ladder_requests.SOURCES)  # type: ignore[assignment]
    start = word_field(required=False, allow_blank=True, help_text="For `words`.")
    end = word_field(required=False, allow_blank=True, help_text="For `words`.")
    words = list_of(
        word_field(),
        ladder_requests.MAX_SPELLING_WORDS,
        help_text="For `spelling`, the week's words; for `typed`, the whole ladder, in which a "
        "word may have a capital (Sam) or show its sound boxes (sh-i-p).",
    )
    text = serializers.CharField(
        max_length=MAX_PASTED,
        required=False,
        write_only=True,
        help_text="For `typed`, in place of `words`: pasted ladders, one to a line.",
    )
    preset = serializers.ChoiceField(
        ladder_requests.SIZES,
        required=False,
        allow_blank=True,
        help_text="For `suggest`. An age preset sets length and steps, a difficulty the steps.",
    )
    length = serializers.IntegerField(min_value=MIN_LETTERS, max_value=MAX_LETTERS, required=False)
    steps = serializers.IntegerField(
        min_value=1, max_value=ladder_requests.MAX_STEPS, required=False
    )
    count = serializers.IntegerField(
        min_value=1, max_value=ladder_requests.MAX_LADDERS, required=False
    )
    early = serializers.BooleanField(required=False, help_text="Only words for ages 6 to 8.")
    aim = serializers.ChoiceField(AIMS, required=False, allow_blank=True, help_text="For chains.")
    practise = list_of(
        serializers.ChoiceField(ALL_GRAPHEMES), len(ALL_GRAPHEMES), help_text="For chains."
    )
    focus = list_of(
        serializers.ChoiceField(ALL_GRAPHEMES),
        len(ALL_GRAPHEMES),
        help_text="For chains: today's graphemes, which at least 60% of each chain's words hold.",
    )
    nonsense = serializers.BooleanField(required=False, help_text="For chains: made-up words too.")
    seed = serializers.IntegerField(min_value=0, max_value=2**31, required=False, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        text = attrs.pop("text", "")
        if attrs["source"] == "typed":
            return attrs | {"pasted": split_ladders(text)}
        return attrs


class AssignmentSerializer(serializers.ModelSerializer[Assignment]):
    title = serializers.CharField(max_length=120, required=False, allow_blank=True)
    word_list = id_field(source="word_list_id", required=False, allow_null=True)
    avoid = list_of(word_field(), MAX_LISTED_WORDS)
    allowed = list_of(word_field(), MAX_LISTED_WORDS, help_text="A change re-marks no answer.")
    moves = list_of(serializers.ChoiceField(MOVES), len(MOVES))
    graphemes = list_of(serializers.ChoiceField(ALL_GRAPHEMES), len(ALL_GRAPHEMES))
    stage = serializers.ChoiceField(
        [stage.name for stage in ALL_STAGES],
        required=False,
        write_only=True,
        help_text="Sets `graphemes` to all that are taught up to this stage.",
    )
    lesson = serializers.CharField(
        max_length=60,
        required=False,
        allow_blank=True,
        help_text="A lesson of `/schemes/`, such as `ufli-45`. Sets `graphemes` unless they are "
        "given, and the focus, length and steps of chains that are asked for without them.",
    )
    group_help = serializers.DictField(
        child=serializers.ChoiceField(HelpLevel.choices),
        required=False,
        help_text="A help level by group id.",
    )
    groups = RowIdsField(max_length=MAX_IDS, required=False, help_text="Unless `whole_class`.")
    pupils = RowIdsField(max_length=MAX_IDS, required=False, help_text="Unless `whole_class`.")
    opens_at = ClassTimeField(required=False, allow_null=True)
    due_at = ClassTimeField(
        required=False, allow_null=True, help_text="Without an offset, in the class's time zone."
    )
    state = serializers.SerializerMethodField()
    key_release_before = serializers.CharField(
        read_only=True, help_text="While `key_release` is `now`, what it was until then."
    )
    warnings = serializers.SerializerMethodField(help_text="Such as a due time that has passed.")

    class Meta:
        model = Assignment
        fields = (
            *("id", "school_class", "title", "note", "kind", "state"),
            *("lexicon", "word_list", "level", "keep_accents", "prefer_everyday"),
            *("avoid", "allowed", "moves", "graphemes", "stage", "hide_end", "reading_steps"),
            *("lesson", "series"),
            *("mode", "hints", "help_level", "group_help", "strict_marks", "key_release"),
            "missed_words_return",
            *("own_ladders", "whole_class", "groups", "pupils", "opens_at", "due_at"),
            *("created_at", "assigned_at", "deleted_at", "key_release_before", "warnings"),
        )
        read_only_fields = ("school_class",)

    @extend_schema_field(serializers.ChoiceField(overview.STATES))
    def get_state(self, assignment: Assignment) -> str:
        return overview.state_of(assignment)

    def get_warnings(self, assignment: Assignment) -> list[str]:
        return due_warnings(assignment)

    def validate_avoid(self, words: list[str]) -> list[str]:
        return tidy_words(words)

    def validate_allowed(self, words: list[str]) -> list[str]:
        return tidy_words(words)


class NewAssignmentSerializer(AssignmentSerializer):
    ladders = LadderWishSerializer(required=False, write_only=True)

    class Meta(AssignmentSerializer.Meta):
        fields = (*AssignmentSerializer.Meta.fields, "ladders")  # type: ignore[assignment]


class AssignmentSummarySerializer(serializers.Serializer[Any]):
    assignment = AssignmentSerializer()
    pupils = serializers.IntegerField(help_text="How many it is for.")
    done = serializers.IntegerField(help_text="How many of them have no ladder left to do.")
    changed = serializers.ListField(
        child=serializers.IntegerField(), help_text="The positions of ladders that edits changed."
    )
    unreleased = serializers.ListField(
        child=serializers.IntegerField(), help_text="The positions of ladders that await release."
    )


class AssignmentFilterSerializer(serializers.Serializer[Any]):
    deleted = serializers.BooleanField(default=False, help_text="List the bin instead.")


class AssignmentCopySerializer(serializers.Serializer[Any]):
    school_class = id_field()


class FurtherClassesSerializer(serializers.Serializer[Any]):
    classes = serializers.ListField(child=id_field(), max_length=MAX_CLASSES)


class ClassOutcomeSerializer(serializers.Serializer[Any]):
    school_class = serializers.IntegerField(source="school_class.pk")
    assignment = AssignmentSerializer(help_text="The class's copy.")
    problem = serializers.CharField(allow_blank=True, help_text="Why it is still a draft, if so.")


class ClassOutcomesSerializer(serializers.Serializer[Any]):
    copies = ClassOutcomeSerializer(many=True)


class ExtensionSerializer(serializers.Serializer[Any]):
    pupil = id_field(source="pupil_id")
    due_at = ClassTimeField(help_text="Without an offset, in the class's time zone.")


class PuzzleFilterSerializer(serializers.Serializer[Any]):
    own = serializers.BooleanField(default=False, help_text="List the pupils' own ladders instead.")
    pupil = id_field(required=False, help_text="List this pupil's own ladders instead.")


class PuzzleSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="puzzle.pk")
    assignment = serializers.IntegerField(source="puzzle.assignment_id")
    pupil = serializers.IntegerField(source="puzzle.pupil_id", allow_null=True)
    position = serializers.IntegerField(source="puzzle.position")
    status = serializers.SerializerMethodField()
    awaits_release = serializers.SerializerMethodField(
        help_text="It came after the assignment was assigned, and reaches no pupil until released."
    )
    previous_key = serializers.ListField(
        child=word_field(), source="puzzle.previous_key", help_text="If an edit changed the key."
    )
    redealt = serializers.ListField(
        child=id_field(),
        source="puzzle.redealt",
        help_text="The pupils whose own ladder at this position an edit changed.",
    )
    spelling_words = serializers.ListField(child=word_field())
    locked = serializers.BooleanField()
    start = serializers.CharField(source="puzzle.start")
    end = serializers.CharField(source="puzzle.end")
    key = serializers.ListField(child=word_field(), source="puzzle.key")
    par = serializers.IntegerField(source="puzzle.par", allow_null=True)
    clues = serializers.ListField(
        child=serializers.CharField(allow_blank=True), source="puzzle.clues"
    )
    pictures = serializers.DictField(
        child=serializers.CharField(), help_text="In a picture ladder: an SVG's address, by word."
    )
    shortest_count = serializers.IntegerField(source="puzzle.result.count", allow_null=True)
    shortest_steps = serializers.IntegerField(
        source="puzzle.result.shortest_steps", allow_null=True
    )
    other_keys = serializers.ListField(child=serializers.ListField(child=word_field()))
    without = serializers.ListField(
        child=word_field(), source="puzzle.recipe.without", default=list
    )
    unfamiliar = serializers.ListField(child=word_field(), source="notes.unfamiliar")
    nonsense = serializers.ListField(child=word_field(), source="notes.nonsense")
    risky = serializers.ListField(child=word_field(), source="notes.risky")
    sensitive = serializers.ListField(child=word_field(), source="notes.sensitive")
    typed = serializers.BooleanField(source="puzzle.typed", help_text="She typed the key.")
    unusual = serializers.ListField(
        child=serializers.CharField(),
        source="notes.unusual",
        help_text="Sentences on what a typed key does that the rules do not allow a pupil.",
    )
    names = serializers.ListField(
        child=word_field(), source="puzzle.names", help_text="Words shown with a capital."
    )
    boxes = serializers.DictField(
        child=serializers.ListField(child=word_field()), help_text="In a chain: by word."
    )
    splits = serializers.DictField(
        child=serializers.ListField(child=word_field()),
        source="puzzle.splits",
        help_text="Those of `boxes` that the teacher gave.",
    )
    given_away = serializers.SerializerMethodField(help_text="Words whose clue holds the answer.")
    avoided_in_clues = serializers.SerializerMethodField(
        help_text="Words to avoid that clues hold."
    )
    reason = serializers.CharField(source="puzzle.result.reason", allow_null=True)
    why = serializers.ListField(
        child=serializers.CharField(), source="puzzle.result.why", default=list
    )

    @extend_schema_field(serializers.ChoiceField(STATUS_CHOICES))
    def get_status(self, card: overview.LadderCard) -> str:
        return Puzzle.Status.READY if card.puzzle.is_complete else card.puzzle.status

    def get_awaits_release(self, card: overview.LadderCard) -> bool:
        return card.puzzle.unread or card.puzzle.status == Puzzle.Status.HELD

    def get_avoided_in_clues(self, card: overview.LadderCard) -> list[str]:
        return [word for line in card.clues for word in line.avoided]

    def get_given_away(self, card: overview.LadderCard) -> list[str]:
        return [line.word for line in card.clues if line.gives_away]


class PuzzleMoveSerializer(serializers.Serializer[Any]):
    position = serializers.IntegerField(min_value=1, max_value=ladder_requests.MAX_LADDERS)


class PuzzleKeySerializer(serializers.Serializer[Any]):
    key = serializers.ListField(child=word_field(), max_length=MAX_KEY_WORDS)


class PuzzleSplitsSerializer(serializers.Serializer[Any]):
    splits = serializers.DictField(
        child=serializers.ListField(child=word_field(), max_length=MAX_LETTERS),
        help_text="Sound boxes by word of the key. An empty list brings back the usual ones.",
    )


class PuzzleCluesSerializer(serializers.Serializer[Any]):
    clues = serializers.DictField(
        child=serializers.CharField(max_length=MAX_CLUE_LENGTH, allow_blank=True),
        help_text="A clue by word of the key. Other words keep theirs.",
    )


class PuzzleSearchSerializer(serializers.Serializer[Any]):
    without = list_of(
        word_field(),
        MAX_WORDS_WITHOUT,
        help_text="More words to keep out of this key. Without any, all are let back in.",
    )

    def validate_without(self, words: list[str]) -> list[str]:
        return tidy_words(words)


class UnusedWordSerializer(serializers.Serializer[Any]):
    word = serializers.CharField()
    why = serializers.CharField()


class JobSerializer(serializers.ModelSerializer[Job]):
    nearest = LadderWishSerializer(
        source="payload.nearest",
        read_only=True,
        allow_null=True,
        help_text="After a failed search: the nearest request that can be met.",
    )
    unused_words = UnusedWordSerializer(source="payload.unused", many=True, default=list)

    class Meta:
        model = Job
        fields = (
            *("id", "kind", "assignment", "status", "percent", "error"),
            *("nearest", "unused_words", "created_at", "finished_at"),
        )


class JobRetrySerializer(serializers.Serializer[Any]):
    nearest = serializers.BooleanField(default=False, help_text="Ask for `nearest` instead.")
