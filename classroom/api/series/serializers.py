"""The shapes of series, a class's plan and its holidays."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from classroom.api.assignments.serializers import (
    AssignmentSerializer,
    JobSerializer,
    NewAssignmentSerializer,
    list_of,
)
from classroom.models import Series
from classroom.planning.days import check_year
from classroom.planning.fill_job import latest_search
from classroom.planning.holidays import MAX_HOLIDAYS
from classroom.planning.lesson_runs import MAX_DAYS_PER_LESSON
from classroom.planning.overview import series_days
from ladders.library import AGE_BANDS

PLAN_FIELDS = ("first_day", "last_day", "weekdays", "opens", "source", "ages", "days_per_lesson")


@extend_schema_field({"type": "string", "example": "08:30"})
class WallClockField(serializers.TimeField):
    """A time of day by the class's clock. The schema's own "time" would need an offset."""

    format = "%H:%M"


def _day_field(**kwargs: Any) -> serializers.DateField:
    return serializers.DateField(validators=[check_year], **kwargs)


def _holiday_lines(**kwargs: Any) -> serializers.ListField:
    return serializers.ListField(
        child=serializers.CharField(max_length=200),
        max_length=MAX_HOLIDAYS,
        help_text="Dates or ranges, such as `2027-05-03` or `Half term: 15-19 Feb`. "
        "They take the place of those that the class had.",
        **kwargs,
    )


class NewSeriesSerializer(NewAssignmentSerializer):
    """`due_at` is that of `first_day`, and each later day's keeps the same distance."""

    opens_at = None  # type: ignore[assignment]
    first_day = _day_field()
    last_day = _day_field()
    weekdays = list_of(
        serializers.IntegerField(min_value=1, max_value=7),
        7,
        allow_empty=False,
        help_text="Monday is 1. Without it, Monday to Friday.",
    )
    opens = WallClockField(required=False, help_text="By the class's clock. Else 00:00.")
    holidays = _holiday_lines(required=False)
    source = serializers.ChoiceField(  # type: ignore[assignment]
        Series.Source.choices,
        required=False,
        help_text="Without it, `generator` if `ladders`, `kind` or `word_list` is given, and else "
        "`library`. `lessons` begins with `lesson`, or with the class's next.",
    )
    ages = serializers.ChoiceField(AGE_BANDS, required=False, help_text="For `library`.")
    days_per_lesson = serializers.IntegerField(
        min_value=1, max_value=MAX_DAYS_PER_LESSON, required=False, help_text="For `lessons`."
    )

    class Meta(NewAssignmentSerializer.Meta):
        fields = (
            *(name for name in NewAssignmentSerializer.Meta.fields if name != "opens_at"),
            *PLAN_FIELDS,
            "holidays",
        )  # type: ignore[assignment]


class PlannedDaySerializer(serializers.Serializer[Any]):
    date = serializers.DateField(allow_null=True)
    assignment = AssignmentSerializer()
    begun = serializers.BooleanField(help_text="A pupil has opened it, so it cannot be moved.")
    on_holiday = serializers.BooleanField()
    note = serializers.CharField(
        help_text="In a series: how its ladders differ from those asked for, or why it has none."
    )


class SeriesSerializer(serializers.ModelSerializer[Series]):
    weekdays = serializers.ListField(child=serializers.IntegerField())
    opens = WallClockField()

    class Meta:
        model = Series
        fields = ("id", "school_class", "title", "source", "weekdays", "opens", "created_at")


class SeriesDetailSerializer(SeriesSerializer):
    days = serializers.SerializerMethodField()
    job = serializers.SerializerMethodField(help_text="The latest search for its ladders.")

    class Meta(SeriesSerializer.Meta):
        fields = (*SeriesSerializer.Meta.fields, "job", "days")  # type: ignore[assignment]

    @extend_schema_field(PlannedDaySerializer(many=True))
    def get_days(self, series: Series) -> Any:
        return PlannedDaySerializer(series_days(self.context["teacher"], series), many=True).data

    @extend_schema_field(JobSerializer(allow_null=True))
    def get_job(self, series: Series) -> Any:
        return JobSerializer(job).data if (job := latest_search(series)) else None


class WeekFilterSerializer(serializers.Serializer[Any]):
    week = _day_field(required=False, help_text="Any day of the week. Else this week.")


class WeekSerializer(serializers.Serializer[Any]):
    monday = serializers.DateField()
    days = PlannedDaySerializer(many=True)


class DayMoveSerializer(serializers.Serializer[Any]):
    day = _day_field()
    with_rest = serializers.BooleanField(
        default=False, help_text="Shift the later days of its series by as many school days."
    )


class MovedSerializer(serializers.Serializer[Any]):
    moved = AssignmentSerializer(source="days", many=True)
    stayed = serializers.IntegerField(help_text="How many later days pupils have begun.")


class HolidayLinesSerializer(serializers.Serializer[Any]):
    holidays = _holiday_lines()


class HolidaySerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    first_day = serializers.DateField(source="first")
    last_day = serializers.DateField(source="last")


class HolidaysSerializer(serializers.Serializer[Any]):
    holidays = HolidaySerializer(many=True)


class SeriesCopySerializer(serializers.Serializer[Any]):
    series = SeriesSerializer(help_text="The class's copy.")
    problem = serializers.CharField(allow_blank=True, help_text="Why a day is still a draft.")


class SeriesCopiesSerializer(serializers.Serializer[Any]):
    copies = SeriesCopySerializer(many=True)
