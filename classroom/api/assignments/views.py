"""Assignments, their ladders, and the jobs that find them."""

from dataclasses import replace
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from classroom.api.assignments import serializers as shapes
from classroom.api.base import TeacherViewSet, validate
from classroom.assignments import ladder_edits, lifecycle, overview, several_classes
from classroom.assignments.extensions import extensions_of, give_more_time
from classroom.assignments.ladder_requests import LadderRequest
from classroom.assignments.lessons import (
    lesson_of,
    lesson_options,
    lesson_or_refusal,
    schemes_for,
    suited_to,
)
from classroom.assignments.locks import own_puzzles, teachers_puzzles
from classroom.assignments.options import change_options, create_assignment
from classroom.assignments.rules import rules_of
from classroom.kinds import PHONICS
from classroom.models import Assignment, Group, Job, Pupil, Puzzle, SchoolClass, Teacher, WordList
from classroom.web.lookups import class_or_404, pupil_or_404
from ladders.phonics.registry import ALL_STAGES

Row = TypeVar("Row", bound=Model)


def _rows(visible: QuerySet[Row], ids: list[int]) -> list[Row]:
    rows = list(visible.filter(pk__in=ids))
    if len(rows) < len(set(ids)):
        raise Http404
    return rows


def _options(teacher: Teacher, data: dict[str, Any], in_use: int | None = None) -> dict[str, Any]:
    """The request's values, with rows in place of ids."""
    options = dict(data)
    if "word_list_id" in options:
        pk = options.pop("word_list_id")
        lists = WordList.objects.all() if pk == in_use else WordList.objects.visible_to(teacher)
        options["word_list"] = pk and get_object_or_404(lists, pk=pk)
    if name := options.pop("stage", None):
        options |= lesson_options(lesson_or_refusal(teacher, name))
    elif name := options.pop("lesson", None):
        options = lesson_options(lesson_or_refusal(teacher, name)) | options
    if "groups" in options:
        options["groups"] = _rows(Group.objects.visible_to(teacher), options["groups"])
    if "pupils" in options:
        options["pupils"] = _rows(Pupil.objects.visible_to(teacher), options["pupils"])
    return options


def options_and_request(
    teacher: Teacher, given: dict[str, Any]
) -> tuple[dict[str, Any], LadderRequest | None]:
    """What the fields of a new assignment ask for."""
    options = _options(teacher, given)
    asked = options.pop("ladders", None)
    if asked and given.get("lesson") and options.get("kind") == PHONICS.name:
        lesson = lesson_or_refusal(teacher, options["lesson"])
        asked = suited_to(replace(lesson, graphemes=tuple(options["graphemes"])), asked)
    return options, LadderRequest(**asked) if asked else None


def _accepted(job: Job) -> Response:
    return Response(shapes.JobSerializer(job).data, status.HTTP_202_ACCEPTED)


@extend_schema(tags=["assignments"])
class Assignments(TeacherViewSet[Any]):
    queryset = Assignment.objects.none()
    serializer_class = shapes.AssignmentSerializer

    def get_queryset(self) -> QuerySet[Assignment]:
        in_bin = self.action == "restore"
        visible = Assignment.objects.visible_to(self.request.user, deleted=in_bin)
        return visible.select_related("school_class")

    def _answer(self, assignment: Assignment, code: int = status.HTTP_200_OK) -> Response:
        return Response(shapes.AssignmentSerializer(assignment).data, code)

    @extend_schema(
        parameters=[shapes.AssignmentFilterSerializer],
        responses=shapes.AssignmentSummarySerializer(many=True),
    )
    def list(self, request: Request, pk: int) -> Response:
        """A class's assignments, newest first."""
        school_class = class_or_404(self.teacher, pk)
        deleted = validate(shapes.AssignmentFilterSerializer, request.query_params)["deleted"]
        assignments = Assignment.objects.visible_to(self.teacher, deleted=deleted)
        ours = assignments.filter(school_class=school_class).prefetch_related("groups", "pupils")
        rows = overview.summaries(school_class, self.paginate_queryset(ours) or [])
        return self.get_paginated_response(shapes.AssignmentSummarySerializer(rows, many=True).data)

    @extend_schema(
        request=shapes.NewAssignmentSerializer, responses={201: shapes.AssignmentSerializer}
    )
    def create(self, request: Request, pk: int) -> Response:
        """Make a draft. With `ladders`, a job starts to find them: see the assignment's jobs."""
        school_class = class_or_404(self.teacher, pk)
        given = validate(shapes.NewAssignmentSerializer, request.data)
        options, ladder_request = options_and_request(self.teacher, given)
        assignment = create_assignment(self.teacher, school_class, options, ladder_request)
        return self._answer(assignment, status.HTTP_201_CREATED)

    def retrieve(self, request: Request, pk: int) -> Response:
        return self._answer(self.get_object())

    def partial_update(self, request: Request, pk: int) -> Response:
        """Once a pupil has started, a change to the words, the mode or the marks gets a 409."""
        assignment = self.get_object()
        data = validate(shapes.AssignmentSerializer, request.data, partial=True)
        options = _options(self.teacher, data, assignment.word_list_id)
        return self._answer(change_options(self.teacher, assignment, options))

    def destroy(self, request: Request, pk: int) -> Response:
        """Move it to the bin, for 30 days."""
        lifecycle.delete(self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None)
    def restore(self, request: Request, pk: int) -> Response:
        assignment = self.get_object()
        lifecycle.restore(assignment)
        return self._answer(assignment)

    @extend_schema(request=None)
    def assign(self, request: Request, pk: int) -> Response:
        """Give the draft to its pupils. A 409 says what it still lacks."""
        return self._answer(lifecycle.assign(self.teacher, self.get_object()))

    @extend_schema(
        request=shapes.FurtherClassesSerializer, responses=shapes.ClassOutcomesSerializer
    )
    def assign_to_classes(self, request: Request, pk: int) -> Response:
        """Assign it, and a copy to each of these classes. Sending it again makes no more copies."""
        assignment = self.get_object()
        ids = validate(shapes.FurtherClassesSerializer, request.data)["classes"]
        classes = _rows(SchoolClass.objects.visible_to(self.teacher), ids)
        copies = several_classes.assign_to_classes(self.teacher, assignment, classes)
        return Response(shapes.ClassOutcomesSerializer({"copies": copies}).data)

    @extend_schema(responses=shapes.ExtensionSerializer(many=True))
    def extensions(self, request: Request, pk: int) -> Response:
        """The pupils who have a due time of their own."""
        page = self.paginate_queryset(extensions_of(self.get_object()))
        return self.get_paginated_response(shapes.ExtensionSerializer(page, many=True).data)

    @extend_schema(request=shapes.ExtensionSerializer, responses=shapes.ExtensionSerializer)
    def extend(self, request: Request, pk: int) -> Response:
        """Give a pupil more time. 409 if the assignment has no due time."""
        assignment = self.get_object()
        asked = validate(shapes.ExtensionSerializer, request.data)
        pupil = pupil_or_404(self.teacher, asked["pupil_id"])
        extension = give_more_time(assignment, pupil, asked["due_at"])
        return Response(shapes.ExtensionSerializer(extension).data)

    @extend_schema(responses={204: None})
    def remove_extension(self, request: Request, pk: int, pupil_pk: int) -> Response:
        self.get_object().extensions.filter(pupil=pupil_pk).delete()
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(
        request=shapes.AssignmentCopySerializer, responses={201: shapes.AssignmentSerializer}
    )
    def copy(self, request: Request, pk: int) -> Response:
        assignment = self.get_object()
        school_class = class_or_404(
            self.teacher, validate(shapes.AssignmentCopySerializer, request.data)["school_class"]
        )
        duplicate = lifecycle.copy(self.teacher, assignment, school_class)
        return self._answer(duplicate, status.HTTP_201_CREATED)

    @extend_schema(
        parameters=[shapes.PuzzleFilterSerializer], responses=shapes.PuzzleSerializer(many=True)
    )
    def puzzles(self, request: Request, pk: int) -> Response:
        assignment = self.get_object()
        asked = validate(shapes.PuzzleFilterSerializer, request.query_params)
        puzzles = own_puzzles(assignment) if asked["own"] else teachers_puzzles(assignment)
        if "pupil" in asked:
            puzzles = own_puzzles(assignment).filter(pupil=asked["pupil"])
        page = self.paginate_queryset(puzzles) or ()
        cards = overview.cards(assignment, rules_of(assignment), page)
        return self.get_paginated_response(shapes.PuzzleSerializer(cards, many=True).data)

    @extend_schema(request=shapes.LadderWishSerializer, responses={202: shapes.JobSerializer})
    def add_puzzles(self, request: Request, pk: int) -> Response:
        assignment = self.get_object()
        asked = validate(shapes.LadderWishSerializer, request.data)
        if assignment.lesson and assignment.lesson not in (stage.name for stage in ALL_STAGES):
            asked = suited_to(lesson_of(assignment, schemes_for(self.teacher)), asked)
        return _accepted(ladder_edits.add_ladders(self.teacher, assignment, LadderRequest(**asked)))

    @extend_schema(request=None, responses={204: None})
    def dismiss_changes(self, request: Request, pk: int) -> Response:
        """Empty each ladder's `previous_key` and `redealt`."""
        ladder_edits.dismiss_changes(self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses=shapes.JobSerializer(many=True))
    def jobs(self, request: Request, pk: int) -> Response:
        """The assignment's jobs, newest first."""
        page = self.paginate_queryset(self.get_object().jobs.order_by("-pk"))
        return self.get_paginated_response(shapes.JobSerializer(page, many=True).data)


@extend_schema(tags=["assignments"])
class Puzzles(TeacherViewSet[Any]):
    """One ladder. Once a pupil has opened it, it can only be moved; all else gets a 409."""

    queryset = Puzzle.objects.none()
    serializer_class = shapes.PuzzleSerializer

    def get_queryset(self) -> QuerySet[Puzzle]:
        visible = Puzzle.objects.visible_to(self.request.user)
        return visible.select_related("assignment__school_class")

    def retrieve(self, request: Request, pk: int) -> Response:
        puzzle = self.get_object()
        (card,) = overview.cards(puzzle.assignment, rules_of(puzzle.assignment), [puzzle])
        return Response(shapes.PuzzleSerializer(card).data)

    def destroy(self, request: Request, pk: int) -> Response:
        ladder_edits.remove(self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=shapes.PuzzleMoveSerializer)
    def move(self, request: Request, pk: int) -> Response:
        ladder_edits.move(
            self.get_object(), validate(shapes.PuzzleMoveSerializer, request.data)["position"]
        )
        return self.retrieve(request, pk)

    @extend_schema(request=shapes.PuzzleKeySerializer)
    def key(self, request: Request, pk: int) -> Response:
        """Make any ladder without a blocked word its key. `unusual` tells what is odd in it."""
        puzzle = self.get_object()
        ladder_edits.choose_key(
            self.teacher, puzzle, validate(shapes.PuzzleKeySerializer, request.data)["key"]
        )
        return self.retrieve(request, pk)

    @extend_schema(request=shapes.PuzzleSplitsSerializer)
    def splits(self, request: Request, pk: int) -> Response:
        """Correct how words of a chain are split into sound boxes."""
        puzzle = self.get_object()
        splits = validate(shapes.PuzzleSplitsSerializer, request.data)["splits"]
        ladder_edits.correct_splits(puzzle, {w: " ".join(boxes) for w, boxes in splits.items()})
        return self.retrieve(request, pk)

    @extend_schema(request=shapes.PuzzleCluesSerializer)
    def clues(self, request: Request, pk: int) -> Response:
        puzzle = self.get_object()
        clues = validate(shapes.PuzzleCluesSerializer, request.data)["clues"]
        if puzzle.pupil_id or not set(puzzle.key[1:]).issuperset(clues):
            message = _("Give clues only for the words after the start, in a ladder that you set.")
            raise ValidationError({"clues": message})
        ladder_edits.write_clues(self.teacher, puzzle.assignment, {puzzle.pk: clues})
        return self.retrieve(request, pk)

    @extend_schema(request=shapes.PuzzleSearchSerializer, responses={202: shapes.JobSerializer})
    def search(self, request: Request, pk: int) -> Response:
        """Look for a new key between the same words."""
        puzzle = self.get_object()
        without = validate(shapes.PuzzleSearchSerializer, request.data).get("without", ())
        return _accepted(ladder_edits.search_again(self.teacher, puzzle, without))

    @extend_schema(request=shapes.HoldSerializer, responses={202: shapes.JobSerializer})
    def swap(self, request: Request, pk: int) -> Response:
        """Replace it with other words of the same length and par, around its spelling words."""
        puzzle = self.get_object()
        return _accepted(
            ladder_edits.swap(self.teacher, puzzle, **validate(shapes.HoldSerializer, request.data))
        )

    @extend_schema(request=None)
    def release(self, request: Request, pk: int) -> Response:
        """Give pupils a ladder that was held back when it was added or swapped in."""
        ladder_edits.release(self.get_object())
        return self.retrieve(request, pk)


@extend_schema(tags=["assignments"])
class Jobs(TeacherViewSet[Job]):
    queryset = Job.objects.none()
    serializer_class = shapes.JobSerializer

    def get_queryset(self) -> QuerySet[Job]:
        return Job.objects.visible_to(self.request.user)

    def retrieve(self, request: Request, pk: int) -> Response:
        return Response(shapes.JobSerializer(self.get_object()).data)

    @extend_schema(request=shapes.JobRetrySerializer, responses={202: shapes.JobSerializer})
    def retry(self, request: Request, pk: int) -> Response:
        """Run a failed search or deal again."""
        job = self.get_object()
        nearest = validate(shapes.JobRetrySerializer, request.data)["nearest"]
        return _accepted(ladder_edits.try_again(self.teacher, job, nearest=nearest))
