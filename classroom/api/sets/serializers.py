"""The shapes of sets."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from classroom.api.assignments.serializers import id_field, list_of
from classroom.models import AssignmentSet
from classroom.sharing.contents import MAX_ASSIGNMENTS, MAX_NAME_LENGTH
from classroom.sharing.sets import contents_of
from classroom.web.links import public_url


class SetSerializer(serializers.ModelSerializer[AssignmentSet]):
    link = serializers.SerializerMethodField(help_text="For this installation's teachers.")

    class Meta:
        model = AssignmentSet
        fields: tuple[str, ...] = (
            "id",
            "name",
            "assignment_count",
            "is_kept",
            "link",
            "created_at",
        )

    def get_link(self, saved: AssignmentSet) -> str | None:
        if not saved.link_token:
            return None
        return public_url(self.context["request"], reverse("set-shared", args=[saved.link_token]))


class SetLadderSerializer(serializers.Serializer[Any]):
    key = serializers.ListField(child=serializers.CharField(allow_blank=True))
    clues = serializers.ListField(child=serializers.CharField(allow_blank=True))


class SetAssignmentSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    title = serializers.CharField(source="assignment.title", allow_blank=True)
    note = serializers.CharField(source="assignment.note", allow_blank=True)
    kind = serializers.CharField(source="assignment.kind")
    lexicon = serializers.CharField(source="assignment.lexicon")
    word_list = serializers.CharField(source="own_words.name", allow_null=True)
    day = serializers.DateField(allow_null=True, help_text="When it opened.")
    ladders = SetLadderSerializer(source="puzzles", many=True)


class SetContentsSerializer(serializers.Serializer[Any]):
    assignments = SetAssignmentSerializer(source="items", many=True)
    left_out = serializers.ListField(
        child=serializers.CharField(), help_text="Sentences on what held a blocked word."
    )


class SetPreviewSerializer(SetSerializer):
    contents = serializers.SerializerMethodField()

    class Meta(SetSerializer.Meta):
        fields = (*SetSerializer.Meta.fields, "contents")

    @extend_schema_field(SetContentsSerializer)
    def get_contents(self, saved: AssignmentSet) -> Any:
        return SetContentsSerializer(contents_of(saved)).data


class NewSetSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    assignments = list_of(id_field(), MAX_ASSIGNMENTS)
    series = list_of(id_field(), MAX_ASSIGNMENTS, help_text="Each with all its days.")


class OpenSetSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(required=False)
    link = serializers.CharField(max_length=500, required=False, help_text="In place of `file`.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs) != 1:
            raise serializers.ValidationError(_("Give either a file or a link."))
        return attrs


class UseSetSerializer(serializers.Serializer[Any]):
    school_class = id_field()
    first_day = serializers.DateField(required=False, help_text="Needed if the set has days.")
    weekdays = list_of(
        serializers.IntegerField(min_value=1, max_value=7),
        7,
        help_text="1 is Monday. Unless given, those of the set's own days.",
    )
