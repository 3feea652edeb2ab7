"""Series, and the plan and holidays of a class."""

from datetime import timedelta
from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from classroom.api.assignments.serializers import (
    AssignmentFilterSerializer,
    FurtherClassesSerializer,
    JobSerializer,
)
from classroom.api.assignments.views import options_and_request
from classroom.api.base import TeacherViewSet, validate
from classroom.api.series import serializers as shapes
from classroom.models import Series
from classroom.planning import lifecycle, moves
from classroom.planning.drafts import Plan, plan_series
from classroom.planning.holidays import holidays_of, read_holidays, remember_holidays
from classroom.planning.lookups import series_or_404
from classroom.planning.overview import monday_of, planned_between
from classroom.planning.several_classes import assign_series_to_classes
from classroom.web.lookups import assignment_or_404, class_or_404


@extend_schema(tags=["series"])
class SeriesViews(TeacherViewSet[Series]):
    queryset = Series.objects.none()
    serializer_class = shapes.SeriesDetailSerializer

    def _answer(self, series: Series, code: int = status.HTTP_200_OK) -> Response:
        shape = shapes.SeriesDetailSerializer(series, context={"teacher": self.teacher})
        return Response(shape.data, code)

    @extend_schema(
        parameters=[AssignmentFilterSerializer], responses=shapes.SeriesSerializer(many=True)
    )
    def list(self, request: Request, pk: int) -> Response:
        """A class's series, newest first."""
        school_class = class_or_404(self.teacher, pk)
        deleted = validate(AssignmentFilterSerializer, request.query_params)["deleted"]
        visible = Series.objects.visible_to(self.teacher, deleted=deleted)
        page = self.paginate_queryset(visible.filter(school_class=school_class))
        return self.get_paginated_response(shapes.SeriesSerializer(page, many=True).data)

    @extend_schema(
        request=shapes.NewSeriesSerializer, responses={201: shapes.SeriesDetailSerializer}
    )
    def create(self, request: Request, pk: int) -> Response:
        """Make a draft for each day. Its `job` then finds their ladders."""
        school_class = class_or_404(self.teacher, pk)
        given = validate(shapes.NewSeriesSerializer, request.data)
        plan: dict[str, Any] = {n: given.pop(n) for n in shapes.PLAN_FIELDS if n in given}
        if any(map(given.get, ("ladders", "kind", "word_list_id"))):
            plan.setdefault("source", Series.Source.GENERATOR)
        if "holidays" in given:
            lines = "\n".join(given.pop("holidays"))
            plan["holidays"] = read_holidays(lines, school_class, plan["first_day"])
        options, asked = options_and_request(self.teacher, given)
        chosen = Plan(first_lesson=options.get("lesson", ""), **plan)
        series = plan_series(self.teacher, school_class, chosen, options, asked)
        return self._answer(series, status.HTTP_201_CREATED)

    def retrieve(self, request: Request, pk: int) -> Response:
        return self._answer(series_or_404(self.teacher, pk))

    def destroy(self, request: Request, pk: int) -> Response:
        """Move all its days to the bin, for 30 days. To drop one, delete its assignment."""
        lifecycle.delete_series(series_or_404(self.teacher, pk))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None)
    def restore(self, request: Request, pk: int) -> Response:
        series = series_or_404(self.teacher, pk, deleted=True)
        lifecycle.restore_series(self.teacher, series)
        return self._answer(series)

    @extend_schema(request=None)
    def assign(self, request: Request, pk: int) -> Response:
        """Assign every draft or none. A 409 names the day at fault."""
        series = series_or_404(self.teacher, pk)
        lifecycle.assign_all(self.teacher, series)
        return self._answer(series)

    @extend_schema(request=FurtherClassesSerializer, responses=shapes.SeriesCopiesSerializer)
    def assign_to_classes(self, request: Request, pk: int) -> Response:
        """Assign it, and a copy to each of these classes. Sending it again makes no more copies."""
        series = series_or_404(self.teacher, pk)
        ids = validate(FurtherClassesSerializer, request.data)["classes"]
        classes = [class_or_404(self.teacher, each) for each in ids]
        _count, copies = assign_series_to_classes(self.teacher, series, classes)
        return Response(shapes.SeriesCopiesSerializer({"copies": copies}).data)


@extend_schema(tags=["series"])
class Planning(TeacherViewSet[Series]):
    queryset = Series.objects.none()

    @extend_schema(parameters=[shapes.WeekFilterSerializer], responses=shapes.WeekSerializer)
    def week(self, request: Request, pk: int) -> Response:
        """The class's dated assignments in one week, each on the day it opens, else is due."""
        school_class = class_or_404(self.teacher, pk)
        asked = validate(shapes.WeekFilterSerializer, request.query_params).get("week")
        monday = monday_of(asked or timezone.localdate(timezone=school_class.zone))
        days = planned_between(school_class, monday, monday + timedelta(days=6))
        return Response(shapes.WeekSerializer({"monday": monday, "days": days}).data)

    @extend_schema(responses=shapes.HolidaysSerializer)
    def holidays(self, request: Request, pk: int) -> Response:
        holidays = holidays_of(class_or_404(self.teacher, pk))
        return Response(shapes.HolidaysSerializer({"holidays": holidays}).data)

    @extend_schema(request=shapes.HolidayLinesSerializer, responses=shapes.HolidaysSerializer)
    def set_holidays(self, request: Request, pk: int) -> Response:
        """Days that are already planned do not move."""
        school_class = class_or_404(self.teacher, pk)
        lines = "\n".join(validate(shapes.HolidayLinesSerializer, request.data)["holidays"])
        today = timezone.localdate(timezone=school_class.zone)
        remember_holidays(school_class, read_holidays(lines, school_class, today))
        return self.holidays(request, pk)

    @extend_schema(request=shapes.DayMoveSerializer, responses=shapes.MovedSerializer)
    def move_day(self, request: Request, pk: int) -> Response:
        """Move a dated assignment. It changes places with any day of its series that is there."""
        assignment = assignment_or_404(self.teacher, pk)
        asked = validate(shapes.DayMoveSerializer, request.data)
        moved = moves.move(assignment, asked["day"], with_rest=asked["with_rest"])
        return Response(shapes.MovedSerializer(moved).data)

    @extend_schema(request=None, responses={202: JobSerializer})
    def swap_day(self, request: Request, pk: int) -> Response:
        """Give a day of a series other ladders from the same source, until it has opened."""
        job = lifecycle.swap_day(self.teacher, assignment_or_404(self.teacher, pk))
        return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)
