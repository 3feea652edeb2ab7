"""A teacher's sets: saving one from a class, opening a file, and sharing by link."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import IO

from django.db.models import Prefetch
from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from classroom.assignments.lifecycle import key_release_of_copy
from classroom.assignments.times import wall_clock
from classroom.assignments.titles import undated_title
from classroom.errors import Conflict, Refusal
from classroom.models import Assignment, AssignmentSet, Job, Puzzle, SchoolClass, Teacher, WordList
from classroom.models.assignments import AssignmentQuerySet
from classroom.models.batches import delete_in_batches
from classroom.models.tokens import new_token
from classroom.sharing.contents import (
    MAX_ASSIGNMENTS,
    MAX_WORD_LISTS,
    Contents,
    Item,
    OwnWords,
)
from classroom.sharing.screening import screen
from classroom.sharing.set_file import MAX_BYTES, OPTIONS, read_file, write_file

MAX_SETS = 100
MAX_UNKEPT = 5
UNKEPT_LIFE = timedelta(days=1)


def save_set(teacher: Teacher, name: str, assignments: AssignmentQuerySet) -> AssignmentSet:
    """Dated ones come first, by their days; then the rest, oldest first."""
    shared = Prefetch("puzzles", Puzzle.objects.filter(pupil=None), to_attr="shared_puzzles")
    rows = assignments.select_related("school_class").prefetch_related(shared)
    chosen = list(rows[: MAX_ASSIGNMENTS + 1])
    if not 1 <= len(chosen) <= MAX_ASSIGNMENTS:
        raise Refusal(_("Tick 1 to %(limit)s assignments.") % {"limit": MAX_ASSIGNMENTS})
    chosen.sort(key=lambda each: (not each.opens_at, each.opens_at or each.created_at, each.pk))
    searching = Job.objects.unfinished().filter(kind="solve", assignment__in=chosen)
    if searching.exists():
        raise Conflict(_("The search for ladders has not finished yet."))
    word_lists = _word_lists_of(chosen)
    items = [_item_of(each, word_lists.get(each.word_list_id or 0)) for each in chosen]
    return _store(teacher, write_file(Contents(name, items)), is_kept=True)


def _word_lists_of(assignments: Sequence[Assignment]) -> dict[int, OwnWords]:
    lists = WordList.objects.filter(pk__in={each.word_list_id for each in assignments})
    if len(lists) > MAX_WORD_LISTS:
        raise Refusal(_("A set holds at most %(limit)s word lists.") % {"limit": MAX_WORD_LISTS})
    return {each.pk: OwnWords(each.name, each.language, each.words.split()) for each in lists}


def _item_of(assignment: Assignment, own_words: OwnWords | None) -> Item:
    puzzles = [puzzle for puzzle in vars(assignment)["shared_puzzles"] if puzzle.key]
    if not puzzles:
        message = _("“%(title)s” has no ladder with a key. Leave it out, or mend it first.")
        raise Conflict(message % {"title": assignment.title})
    for puzzle in puzzles:  # the rest would tell which words her class avoids
        spared = [word for word in puzzle.recipe.spared if word.lower() in assignment.avoid]
        puzzle.recipe = replace(puzzle.recipe, spared=spared)
    copy = Assignment(**{name: getattr(assignment, name) for name in OPTIONS})
    copy.key_release, zone = key_release_of_copy(assignment), assignment.school_class.zone
    # A title may name the day on which it opens, or the one on which it was made.
    days = (assignment.day, timezone.localdate(assignment.created_at, zone))
    copy.title = min((undated_title(assignment, day) for day in days if day), key=len)
    opens, due = wall_clock(assignment.opens_at, zone), wall_clock(assignment.due_at, zone)
    return Item(copy, puzzles, own_words, opens, due if opens and due and opens < due else None)


def read_upload(file: IO[bytes]) -> bytes:
    return file.read(MAX_BYTES + 1)


def open_file(teacher: Teacher, data: bytes) -> AssignmentSet:
    """Unless she keeps it, it is there for a day, to be looked at and used."""
    opened = _store(teacher, data, is_kept=False)
    older = teacher.sets.filter(is_kept=False).order_by("-pk").values_list("pk")[MAX_UNKEPT:]
    delete_in_batches(AssignmentSet.objects.filter(pk__in=older), size=1)
    return opened


def _store(teacher: Teacher, data: bytes, *, is_kept: bool) -> AssignmentSet:
    """Whatever is stored has been read once, so it will open again."""
    if is_kept:
        _require_room(teacher)
    contents = screen(read_file(data))
    if not contents.items:
        raise Refusal(_("Every ladder of this set holds a blocked word."))
    stored = AssignmentSet(
        owner=teacher, name=contents.name, assignment_count=len(contents.items), is_kept=is_kept
    )
    stored.file = data
    stored.save()
    return stored


def _require_room(teacher: Teacher) -> None:
    if teacher.sets.filter(is_kept=True).count() >= MAX_SETS:
        raise Conflict(_("You can keep %(limit)s sets. Delete one first.") % {"limit": MAX_SETS})


def contents_of(saved: AssignmentSet, school_class: SchoolClass | None = None) -> Contents:
    return screen(replace(read_file(saved.file), name=saved.name), school_class)


def keep(teacher: Teacher, saved: AssignmentSet) -> AssignmentSet:
    """Her own set from now on: the file that she opened, or a copy of a colleague's."""
    if saved.owner_id != teacher.pk:
        return _store(teacher, write_file(contents_of(saved)), is_kept=True)
    if not saved.is_kept:
        _require_room(teacher)
        saved.is_kept = True
        saved.save(update_fields=["is_kept"])
    return saved


def share(saved: AssignmentSet) -> None:
    """A second press, in another tab, leaves the first link working."""
    if not saved.is_kept:
        raise Conflict(_("Keep this set first."))
    AssignmentSet.objects.filter(pk=saved.pk, link_token="").update(link_token=new_token())
    saved.refresh_from_db(fields=["link_token"])


def stop_sharing(saved: AssignmentSet) -> None:
    saved.link_token = ""
    saved.save(update_fields=["link_token"])


def file_response(saved: AssignmentSet) -> HttpResponse:
    response = HttpResponse(write_file(contents_of(saved)), content_type="application/json")
    filename = f"{slugify(saved.name, allow_unicode=True) or 'set'}.laddergram.json"
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    return response


def forget_unkept_sets() -> None:
    old = AssignmentSet.objects.filter(is_kept=False, created_at__lt=timezone.now() - UNKEPT_LIFE)
    delete_in_batches(old.defer("content"), size=1)
