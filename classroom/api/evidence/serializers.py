"""The shapes of a pupil's evidence, the grid of graphemes, and a report for home."""

from django.conf import settings
from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    DateField,
    DateTimeField,
    IntegerField,
    ListField,
    SerializerMethodField,
)

from classroom.api.reports.serializers import PeriodQuerySerializer, Shape
from classroom.reports.grapheme_grid import GridColumn
from classroom.reports.word_history import WordHistory


class FirstTriesSerializer(Shape):
    right = IntegerField()
    tries = IntegerField()
    percent = IntegerField(allow_null=True, help_text="Null with fewer than 10 tries.")


class LatestTriesSerializer(FirstTriesSerializer):
    level = CharField(help_text="secure, nearly, struggling or too_few.")


class AccuracySerializer(Shape):
    language = CharField()
    name = CharField()
    overall = FirstTriesSerializer()
    latest = LatestTriesSerializer(help_text="Her last 10 tries.")
    periods = FirstTriesSerializer(many=True, help_text="One for each of the report's periods.")


class WordHistorySerializer(Shape):
    word = CharField(source="last.shown")
    language = CharField(source="last.language")
    was_read = BooleanField(source="last.was_read", help_text="In a reading step.")
    outcome = CharField(source="last.outcome", help_text="The last time: wrong, hint or empty.")
    written = ListField(child=CharField(), help_text="The latest first, and none that is rude.")
    times = SerializerMethodField()
    missed_at = DateTimeField()
    right_at = DateTimeField(allow_null=True, help_text="When it was since right at a first try.")

    def get_times(self, history: WordHistory) -> int:
        return len(history.misses)


class EvidenceSerializer(Shape):
    missed_words = WordHistorySerializer(source="words", many=True)
    unit = CharField(source="timeline.unit", help_text="Of the periods: week or month.")
    periods = ListField(source="timeline.periods", child=DateField(), help_text="First days.")
    graphemes = AccuracySerializer(source="timeline.graphemes", many=True)
    patterns = AccuracySerializer(source="timeline.patterns", many=True)


class GridQuerySerializer(PeriodQuerySerializer):
    language = ChoiceField(
        settings.LANGUAGES, required=False, help_text="By default, the one with most work."
    )


class GridColumnSerializer(Shape):
    name = CharField()
    example = CharField()
    struggling = SerializerMethodField(help_text="Pupils' ids.")

    def get_struggling(self, column: GridColumn) -> list[int]:
        return [row.pupil.pk for row in column.struggling]


class GridRowSerializer(Shape):
    pupil = IntegerField(source="pupil.pk")
    name = CharField()
    cells = LatestTriesSerializer(many=True, help_text="Her last 10 tries at each grapheme.")


class GraphemeGridSerializer(Shape):
    language = CharField()
    languages = ListField(child=CharField(), help_text="All that the class has worked in.")
    graphemes = GridColumnSerializer(source="columns", many=True, help_text="In teaching order.")
    pupils = GridRowSerializer(source="rows", many=True)


class PracticeRequestSerializer(GridQuerySerializer):
    grapheme = CharField(max_length=16)


class PracticeGroupSerializer(Shape):
    group = IntegerField(source="group.pk")
    assignment = IntegerField(source="assignment.pk")


class FamilyTopicSerializer(Shape):
    language = CharField()
    name = CharField()
    is_pattern = BooleanField()
    examples = ListField(child=CharField())


class FamilyReportSerializer(Shape):
    language = CharField()
    first_day = DateField(allow_null=True)
    last_day = DateField(allow_null=True)
    ladders = IntegerField(help_text="Finished, with those of My climb.")
    words_right = IntegerField(help_text="At the first try.")
    strengths = FamilyTopicSerializer(many=True)
    learnt = ListField(child=CharField(), help_text="Missed once, and right since.")
    to_practise = FamilyTopicSerializer(many=True)
    home_words = ListField(child=CharField())


class FamilyLanguageSerializer(Shape):
    language = ChoiceField(
        settings.LANGUAGES, allow_blank=True, required=False, help_text="Empty for the class's."
    )


class FamilyReportsPrintSerializer(PeriodQuerySerializer):
    pupil = IntegerField(min_value=1, required=False, help_text="Only this pupil's page.")
