"""What the endpoints for PDFs take and give."""

from dataclasses import asdict
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from classroom.api.assignments.serializers import LadderWishSerializer
from classroom.assignments import keys
from classroom.assignments.clues import MAX_CLUE_LENGTH
from classroom.kinds import CARROLL, KIND_CHOICES
from classroom.models import Document, HelpLevel, Job, SchoolClass
from classroom.models.assignments import LEVEL_CHOICES
from classroom.models.classes import LEXICON_CHOICES
from classroom.printing import free_sheets, sheets
from classroom.printing.documents import notes_on
from classroom.printing.renderer import missing_font_warning
from classroom.printing.staleness import Staleness, changes_since
from classroom.web.forms import MAX_LISTED_WORDS
from ladders.phonics.english import GRAPHEMES


def _word(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=40, **options)


class PageOptionsSerializer(serializers.Serializer[None]):
    """An option that is left out is as the page would offer it."""

    title = serializers.CharField(max_length=sheets.MAX_TITLE, allow_blank=True, required=False)
    instructions = serializers.CharField(
        max_length=sheets.MAX_INSTRUCTIONS, allow_blank=True, required=False
    )
    help_level = serializers.ChoiceField(HelpLevel.choices, required=False)
    paper = serializers.ChoiceField(SchoolClass.Paper.choices, required=False)
    per_page = serializers.ChoiceField(sheets.PER_PAGE, required=False)
    spare = serializers.IntegerField(min_value=0, max_value=sheets.MAX_SPARE, required=False)
    key = serializers.BooleanField(required=False)
    name_line = serializers.BooleanField(required=False)
    capitals = serializers.BooleanField(
        required=False, help_text="Unlike on the page, the default is the same for German."
    )
    large_print = serializers.BooleanField(required=False)
    youngest = serializers.BooleanField(
        required=False,
        help_text="The climber, handwriting lines and tiles to cut out. "
        "On by default for a class with the simple board.",
    )
    adult_strip = serializers.BooleanField(
        required=False, help_text="For homework: the answers at the foot, below a fold."
    )


class AssignmentPrintSerializer(PageOptionsSerializer):
    pack = serializers.BooleanField(required=False, help_text="A named sheet for each pupil.")
    qr_code = serializers.BooleanField(required=False)


class BookletSerializer(AssignmentPrintSerializer):
    per_page = None  # type: ignore[assignment]
    pack = serializers.BooleanField(required=False, help_text="A booklet for each pupil, by name.")
    first_day = serializers.DateField(required=False, help_text="For a part of the series.")
    last_day = serializers.DateField(required=False)


class CardsPrintSerializer(serializers.Serializer[None]):
    pupil = serializers.IntegerField(
        min_value=1, max_value=2**63 - 1, required=False, help_text="Only this pupil's card."
    )


class WorksheetLadderSerializer(serializers.Serializer[None]):
    start = _word()
    end = _word()
    key = serializers.ListField(
        child=_word(), max_length=keys.MAX_KEY_WORDS, default=list, help_text="Else one is found."
    )
    clues = serializers.DictField(
        child=serializers.CharField(max_length=MAX_CLUE_LENGTH, allow_blank=True),
        default=dict,
        help_text="By word. Other words get your own clue, or else the built-in one.",
    )


class WorksheetSerializer(PageOptionsSerializer):
    ladders = serializers.ListField(
        child=WorksheetLadderSerializer(), max_length=free_sheets.MAX_LADDERS, default=list
    )
    find = LadderWishSerializer(required=False, help_text="More ladders, as for an assignment.")
    kind = serializers.ChoiceField(KIND_CHOICES, default=CARROLL.name)
    lexicon = serializers.ChoiceField(LEXICON_CHOICES, default="en")
    level = serializers.ChoiceField(LEVEL_CHOICES, default="all")
    avoid = serializers.ListField(child=_word(), max_length=MAX_LISTED_WORDS, default=list)
    moves = serializers.ListField(
        child=_word(), max_length=3, default=list, help_text="Any of add, drop and rearrange."
    )
    keep_accents = serializers.BooleanField(default=False)
    prefer_everyday = serializers.BooleanField(default=True)
    hide_end = serializers.BooleanField(default=False, help_text="For clue ladders.")
    lesson = serializers.CharField(
        max_length=60,
        required=False,
        help_text="For chains: a lesson of `/schemes/`, or a stage. Sets `graphemes` unless they "
        "are given, and the focus, length and steps that `find` leaves out.",
    )
    graphemes = serializers.ListField(
        child=serializers.ChoiceField(GRAPHEMES),
        max_length=len(GRAPHEMES),
        required=False,
        help_text="For chains: those that have been taught.",
    )
    reading_steps = serializers.BooleanField(default=False, help_text="For chains.")
    clues = serializers.DictField(
        child=serializers.CharField(max_length=MAX_CLUE_LENGTH),
        default=dict,
        help_text="By word, for any ladder: also for those that `find` gives.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs["ladders"] and "find" not in attrs:
            raise serializers.ValidationError({"ladders": [_("There is no ladder to print.")]})
        return attrs


class DocumentChangesSerializer(serializers.Serializer[Staleness]):
    pupils = serializers.ListField(
        child=serializers.IntegerField(), help_text="Who needs a new sheet or card, where known."
    )
    text = serializers.CharField()


class DocumentSerializer(serializers.ModelSerializer[Document]):
    status = serializers.CharField(source="job.status", help_text=", ".join(Job.Status.values))
    percent = serializers.IntegerField(source="job.percent")
    error = serializers.CharField(source="job.error")
    school_class = serializers.IntegerField(source="job.school_class_id", allow_null=True)
    assignment = serializers.IntegerField(source="job.assignment_id", allow_null=True)
    series = serializers.SerializerMethodField(help_text="For a booklet.")
    warning = serializers.SerializerMethodField()
    notes = serializers.SerializerMethodField(help_text="Ladders left out; answers given away.")
    out_of_date = serializers.SerializerMethodField()
    pdf = serializers.SerializerMethodField()

    class Meta:
        model = Document
        fields = [
            *("id", "status", "percent", "error", "warning", "pdf", "filename", "pages"),
            *("school_class", "assignment", "series", "expires_at", "notes", "out_of_date"),
        ]

    def get_series(self, document: Document) -> int | None:
        series: int | None = document.job.payload.get("series")
        return series

    def get_warning(self, document: Document) -> str:
        return document.missing_characters and missing_font_warning(document.missing_characters)

    def get_notes(self, document: Document) -> list[str]:
        return notes_on(document)

    @extend_schema_field(DocumentChangesSerializer(allow_null=True, help_text="Null if current."))
    def get_out_of_date(self, document: Document) -> dict[str, Any] | None:
        changes = changes_since(document)
        return asdict(changes) if changes else None

    @extend_schema_field(serializers.CharField(allow_null=True, help_text="A path, once done."))
    def get_pdf(self, document: Document) -> str | None:
        done = document.job.status == Job.Status.DONE
        return reverse("api-document-pdf", args=[document.pk]) if done else None
