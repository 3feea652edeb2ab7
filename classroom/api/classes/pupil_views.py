"""Endpoints for pupils, groups and rosters."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, viewsets
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from classroom.api.base import validate
from classroom.api.classes import serializers as shapes
from classroom.api.permissions import teacher_of
from classroom.classes import erasure, exports, membership, merges, passwords
from classroom.classes.membership import RosterPupil
from classroom.classes.passwords import locked_pupil_ids
from classroom.classes.purge import purge
from classroom.classes.rosters import imports
from classroom.classes.rosters.layout import Layout
from classroom.classes.rosters.reader import MAX_BYTES, preview_roster
from classroom.languages import say
from classroom.models import Group, Pupil, SchoolClass
from classroom.web.lookups import class_or_404
from classroom.web.spreadsheets import CONTENT_TYPES, download


def _shown(pupils: list[Pupil]) -> Any:
    context = {"locked": locked_pupil_ids(pupils)}
    return shapes.PupilSerializer(pupils, many=True, context=context).data


def _members(school_class: SchoolClass, ids: list[int]) -> list[Pupil]:
    pupils = list(school_class.pupils.filter(pk__in=ids))
    if len(pupils) != len(set(ids)):
        raise Http404
    return pupils


class ClassPupils(generics.GenericAPIView[Pupil]):
    queryset = Pupil.objects.none()
    serializer_class = shapes.PupilSerializer

    @extend_schema(
        parameters=[shapes.PupilFilterSerializer], responses=shapes.PupilSerializer(many=True)
    )
    def get(self, request: Request, pk: int) -> Response:
        """The pupils of a class, with their passwords."""
        pupils = class_or_404(teacher_of(request), pk).pupils.prefetch_related("groups")
        left = validate(shapes.PupilFilterSerializer, request.query_params)["left"]
        page = self.paginate_queryset(pupils.left() if left else pupils.present())
        return self.get_paginated_response(_shown(list(page or [])))

    @extend_schema(responses={201: shapes.PupilSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Add a pupil, even one who shares a name with another."""
        school_class = class_or_404(teacher_of(request), pk)
        row = RosterPupil(**validate(shapes.PupilSerializer, request.data))
        return Response(_shown(membership.add_pupils(school_class, [row]))[0], 201)


class PupilMove(APIView):
    @extend_schema(request=shapes.PupilMoveSerializer, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        """Move pupils of this class to another of yours. A password in use there is replaced."""
        school_class = class_or_404(teacher_of(request), pk)
        given = validate(shapes.PupilMoveSerializer, request.data)
        pupils = _members(school_class, given["pupils"])
        membership.move_pupils(pupils, class_or_404(teacher_of(request), given["target"]))
        return Response(status=204)


class Pupils(viewsets.GenericViewSet[Pupil]):
    queryset = Pupil.objects.none()
    serializer_class = shapes.PupilSerializer

    def get_queryset(self) -> QuerySet[Pupil]:
        return Pupil.objects.visible_to(self.request.user)

    def retrieve(self, request: Request, pk: int) -> Response:
        return Response(_shown([self.get_object()])[0])

    def partial_update(self, request: Request, pk: int) -> Response:
        pupil = self.get_object()
        membership.change_pupil(
            pupil, **validate(shapes.PupilSerializer, request.data, partial=True)
        )
        return self.retrieve(request, pk)

    @extend_schema(request=None)
    def reset(self, request: Request, pk: int) -> Response:
        """Give the pupil new passwords and a new card. The old ones stop working."""
        passwords.reset_sign_in(self.get_object())
        return self.retrieve(request, pk)

    @extend_schema(request=None)
    def unlock(self, request: Request, pk: int) -> Response:
        """Forget the pupil's wrong passwords."""
        passwords.unlock(self.get_object())
        return self.retrieve(request, pk)

    @extend_schema(request=None)
    def leave(self, request: Request, pk: int) -> Response:
        """Take the pupil off the class's lists and end their sign-ins. The marks are kept."""
        membership.mark_as_left([self.get_object()])
        return self.retrieve(request, pk)

    @extend_schema(request=None)
    def bring_back(self, request: Request, pk: int) -> Response:
        """Put a leaver back on the lists. A password that a classmate has is replaced."""
        membership.bring_back([self.get_object()])
        return self.retrieve(request, pk)

    @extend_schema(request=shapes.PupilMergeSerializer, responses=shapes.MergedPupilSerializer)
    def merge(self, request: Request, pk: int) -> Response:
        """Give this pupil the work of a duplicate, and remove the duplicate for good."""
        kept = self.get_object()
        given = validate(shapes.PupilMergeSerializer, request.data)
        duplicate = generics.get_object_or_404(self.get_queryset(), pk=given["duplicate"])
        act = merges.find_overlaps if given["dry_run"] else merges.merge_pupils
        shown, elsewhere = merges.answered_twice(act(kept, duplicate), teacher_of(request))
        result = {
            "pupil": _shown([kept])[0],
            "answered_twice": shapes.AnsweredTwiceSerializer(shown, many=True).data,
            "answered_twice_elsewhere": elsewhere,
        }
        return Response(result)

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def export(self, request: Request, pk: int) -> Response:
        """Everything stored about the pupil."""
        return Response(exports.pupil_data(self.get_object(), teacher_of(request)))

    @extend_schema(request=shapes.ErasureSerializer, responses={204: None})
    def erase(self, request: Request, pk: int) -> Response:
        """Remove the pupil for good, with all answers and the class's stored PDFs."""
        pupil = self.get_object()
        typed = validate(shapes.ErasureSerializer, request.data)["name"]
        erasure.confirm_name(pupil.full_name, typed)
        purge(erasure.begin_erasing_pupil(pupil))
        return Response(status=204)


def _save_group(group: Group, request: Request) -> Any:
    given = validate(shapes.PupilGroupSerializer, request.data, partial=group.pk is not None)
    group.name = given.get("name", group.name)
    ids = given.get("pupil_ids")
    membership.save_group(group, None if ids is None else _members(group.school_class, ids))
    return shapes.PupilGroupSerializer(group).data


class ClassGroups(generics.ListAPIView[Group]):
    """The groups within a class."""

    queryset = Group.objects.none()
    serializer_class = shapes.PupilGroupSerializer

    def get_queryset(self) -> QuerySet[Group]:
        return class_or_404(teacher_of(self.request), self.kwargs["pk"]).groups.prefetch_related(
            "pupils"
        )

    @extend_schema(responses={201: shapes.PupilGroupSerializer})
    def post(self, request: Request, pk: int) -> Response:
        return Response(
            _save_group(Group(school_class=class_or_404(teacher_of(request), pk)), request), 201
        )


class OneGroup(generics.RetrieveDestroyAPIView[Group]):
    """A group. It cannot be deleted while an assignment is set for it."""

    queryset = Group.objects.none()
    serializer_class = shapes.PupilGroupSerializer

    def get_queryset(self) -> QuerySet[Group]:
        return Group.objects.visible_to(self.request.user)

    def patch(self, request: Request, pk: int) -> Response:
        return Response(_save_group(self.get_object(), request))

    def perform_destroy(self, instance: Group) -> None:
        membership.delete_group(instance)


class RosterPreview(APIView):
    parser_classes = [JSONParser, MultiPartParser]

    @extend_schema(request=shapes.RosterSourceSerializer, responses=shapes.RosterPreviewSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Read pasted names, CSV or xlsx, and say what importing would do. Stores nothing."""
        school_class = class_or_404(teacher_of(request), pk)
        given = validate(shapes.RosterSourceSerializer, request.data)
        source = given["file"].read(MAX_BYTES + 1) if "file" in given else given["names"]
        layout = Layout(**given["layout"]) if given.get("layout") else None
        roster = preview_roster(source, layout, given.get("class_name", ""))
        comparison = imports.compare(school_class, roster.pupils, teacher_of(request))
        pupils = [
            {
                **vars(match.row),
                "action": match.action,
                "pupil": match.pupil.pk if match.pupil else None,
                "candidates": [pupil.pk for pupil in match.candidates],
            }
            for match in comparison.matches
        ]
        preview = {
            "pupils": pupils,
            "skipped": [{"text": row.text, "reason": say(row.reason)} for row in roster.skipped],
            "notes": [say(note) for note in roster.notes],
            "columns": roster.columns,
            "layout": vars(roster.layout),
            "classes": roster.classes,
            "missing": [pupil.pk for pupil in comparison.missing],
        }
        return Response(preview)


class Roster(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("type", enum=["csv", "xlsx"], default="csv")],
        responses={(200, kind): OpenApiTypes.BINARY for kind in CONTENT_TYPES.values()},
    )
    def get(self, request: Request, pk: int) -> HttpResponse:
        """The names and school ids of the class, as a file that imports again."""
        school_class = class_or_404(teacher_of(request), pk)
        return download(*imports.roster_file(school_class, request.query_params.get("type", "")))

    @extend_schema(request=shapes.RosterImportSerializer, responses=shapes.RosterResultSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Add and update pupils, such as those of a preview. Only `leavers` are taken off."""
        school_class = class_or_404(teacher_of(request), pk)
        given = validate(shapes.RosterImportSerializer, request.data)
        answers = {n: row.pop("match") for n, row in enumerate(given["pupils"]) if "match" in row}
        rows = [RosterPupil(**row) for row in given["pupils"]]
        leaving = given.get("leavers", ())
        done = imports.import_rows(school_class, rows, answers, teacher_of(request), leaving)
        changed = dict.fromkeys(done.updated + done.moved + done.returned)
        result = {"added": [p.pk for p in done.added], "updated": [p.pk for p in changed]}
        for name, pupils in (("left", done.left), ("new_passwords", done.renewed)):
            if pupils:
                result[name] = [pupil.pk for pupil in pupils]
        return Response(result)
