"""What the endpoints for classes, pupils, groups and rosters take and give."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from classroom.classes.membership import MAX_ID_LENGTH, MAX_NAME_LENGTH, MAX_PUPILS
from classroom.classes.regions import time_zones
from classroom.classes.rosters.forms import MAX_PASTED_CHARACTERS
from classroom.classes.rosters.reader import MAX_COLUMNS
from classroom.models import Group, Pupil, SchoolClass, Teacher
from classroom.web.forms import MAX_LISTED_WORDS, checked_words
from ladders import MAX_LETTERS

Plain = serializers.Serializer[Any]


def _id(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=2**53 - 1, **options)


def _words() -> serializers.ListField:
    word = serializers.CharField(max_length=MAX_LETTERS * 2)
    return serializers.ListField(child=word, max_length=MAX_LISTED_WORDS, required=False)


def _column() -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=0, max_value=MAX_COLUMNS - 1, allow_null=True, required=False
    )


class SchoolClassSerializer(serializers.ModelSerializer[SchoolClass]):
    avoid = _words()
    allowed = _words()
    lesson = serializers.CharField(
        read_only=True, help_text="Where it is in its phonics scheme: see `/schemes/`."
    )

    class Meta:
        model = SchoolClass
        fields = [
            *("id", "name", "code", "language", "lexicon", "time_zone", "paper", "sign_in"),
            *("avoid", "allowed", "lesson", "created_at", "archived_at", "deleted_at"),
            *("read_aloud", "voice", "simple_board", "my_climb", "closes_solver"),
        ]

    def validate_time_zone(self, zone: str) -> str:
        if zone not in time_zones():
            raise serializers.ValidationError(_("Give a time zone such as Europe/London."))
        return zone

    def validate_avoid(self, words: list[str]) -> list[str]:
        return checked_words(" ".join(words))

    validate_allowed = validate_avoid


class ClassFilterSerializer(Plain):
    deleted = serializers.BooleanField(default=False, help_text="List the bin instead.")


class ClassArchivingSerializer(Plain):
    archived = serializers.BooleanField()


class ClassTeacherSerializer(serializers.ModelSerializer[Teacher]):
    email = serializers.EmailField(max_length=254)

    class Meta:
        model = Teacher
        fields = ["id", "name", "email"]
        read_only_fields = ["name"]


class RosterPupilSerializer(Plain):
    first_name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    last_name = serializers.CharField(max_length=MAX_NAME_LENGTH, allow_blank=True, required=False)
    school_id = serializers.CharField(max_length=MAX_ID_LENGTH, allow_blank=True, required=False)


class PupilSerializer(RosterPupilSerializer):
    id = serializers.IntegerField(read_only=True)
    school_class = serializers.IntegerField(source="school_class_id", read_only=True)
    groups: Any = serializers.PrimaryKeyRelatedField(many=True, read_only=True, pk_field=_id())
    picture_password = serializers.CharField(read_only=True)
    word_password = serializers.CharField(read_only=True)
    left_at = serializers.DateTimeField(read_only=True, allow_null=True)
    locked = serializers.SerializerMethodField()

    def get_locked(self, pupil: Pupil) -> bool:
        return pupil.pk in self.context["locked"]


class PupilFilterSerializer(Plain):
    left = serializers.BooleanField(default=False, help_text="List those who have left instead.")


class PupilMergeSerializer(Plain):
    duplicate = _id(help_text="The pupil whose name and card go.")
    dry_run = serializers.BooleanField(default=False, help_text="Only say which marks would count.")


class MergedAnswerSerializer(Plain):
    submission = serializers.IntegerField(source="pk")
    pupil = serializers.IntegerField(source="pupil_id", help_text="Whose it was before the merge.")
    marks = serializers.IntegerField(source="final_marks")
    full_marks = serializers.IntegerField()


class AnsweredTwiceSerializer(Plain):
    assignment = serializers.IntegerField(source="counts.assignment_id")
    position = serializers.IntegerField(source="counts.puzzle.position")
    counts = MergedAnswerSerializer()
    set_aside = MergedAnswerSerializer()


class MergedPupilSerializer(Plain):
    pupil = PupilSerializer()
    answered_twice = AnsweredTwiceSerializer(many=True)
    answered_twice_elsewhere = serializers.IntegerField(
        help_text="How many more there are in classes that you do not teach."
    )


class PupilMoveSerializer(Plain):
    pupils = serializers.ListField(child=_id(), min_length=1, max_length=MAX_PUPILS)
    target = _id(help_text="The class they move to.")


class PupilGroupSerializer(serializers.ModelSerializer[Group]):
    pupils = serializers.ListField(
        child=_id(), max_length=MAX_PUPILS, required=False, source="pupil_ids"
    )

    class Meta:
        model = Group
        fields = ["id", "school_class", "name", "pupils"]
        read_only_fields = ["school_class"]

    def to_representation(self, group: Group) -> dict[str, Any]:
        members = [pupil.pk for pupil in group.pupils.all() if pupil.left_at is None]
        return {**super().to_representation(group), "pupils": members}


class RosterLayoutSerializer(Plain):
    """Columns count from 0. With `full_name`, the other two name columns are not read."""

    first_name = _column()
    last_name = _column()
    full_name = _column()
    school_id = _column()
    order = serializers.ChoiceField(["first_last", "last_first"], required=False)
    skip_rows = serializers.IntegerField(min_value=0, max_value=50, required=False)


class RosterSourceSerializer(Plain):
    """Give `names` or `file`. In a multipart request, write `layout.first_name` and so on."""

    names = serializers.CharField(
        max_length=MAX_PASTED_CHARACTERS, required=False, trim_whitespace=False
    )
    file = serializers.FileField(required=False)
    layout = RosterLayoutSerializer(required=False)
    class_name = serializers.CharField(
        max_length=200, required=False, help_text="One of the preview's `classes`: take its rows."
    )

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if ("names" in given) == ("file" in given):
            raise serializers.ValidationError(_("Paste some names, or choose a file."))
        return given


class RosterMatchSerializer(RosterPupilSerializer):
    action = serializers.CharField(help_text="add, keep, update or ask.")
    pupil = serializers.IntegerField(allow_null=True)
    candidates = serializers.ListField(
        child=serializers.IntegerField(),
        help_text="Likeliest first. Choosing a pupil of another of your classes moves her.",
    )


class RosterSkippedSerializer(Plain):
    text = serializers.CharField()
    reason = serializers.CharField()


class RosterPreviewSerializer(Plain):
    pupils = RosterMatchSerializer(many=True)
    skipped = RosterSkippedSerializer(many=True)
    notes = serializers.ListField(child=serializers.CharField())
    columns = serializers.ListField(child=serializers.CharField(allow_blank=True))
    layout = RosterLayoutSerializer()
    classes = serializers.ListField(
        child=serializers.CharField(), help_text="The values of the list's class column."
    )
    missing = serializers.ListField(
        child=serializers.IntegerField(), help_text="The pupils whom no row is known to be."
    )


class RosterRowSerializer(RosterPupilSerializer):
    match = serializers.CharField(
        max_length=20,
        required=False,
        help_text='For "add" or "ask": the id of a candidate or a missing pupil, or "new".',
    )


class RosterImportSerializer(Plain):
    pupils = serializers.ListField(child=RosterRowSerializer(), max_length=MAX_PUPILS)
    leavers = serializers.ListField(
        child=_id(),
        max_length=MAX_PUPILS,
        required=False,
        help_text="Missing pupils to take off the sign-in list. Their marks are kept.",
    )


class RosterResultSerializer(Plain):
    added = serializers.ListField(child=serializers.IntegerField())
    updated = serializers.ListField(
        child=serializers.IntegerField(), help_text="With those who moved here or came back."
    )
    left = serializers.ListField(child=serializers.IntegerField(), required=False)
    new_passwords = serializers.ListField(
        child=serializers.IntegerField(),
        required=False,
        help_text="Those who need a new card, since a classmate had their password.",
    )


class ErasureSerializer(Plain):
    name = serializers.CharField(max_length=250, help_text="The full name of what is erased.")
