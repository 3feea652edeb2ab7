"""Bringing a class up to date from a list: nobody is doubled, and nobody is removed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from classroom.classes.enrolling import add_pupils
from classroom.classes.locking import lock
from classroom.classes.roster import RosterPupil
from classroom.classes.roster_names import plain
from classroom.models import Pupil, SchoolClass
from classroom.spreadsheets import csv_bytes, xlsx_bytes
from ladders import BadInput, Message

NEW = "new"
SKIP = "skip"
MAX_CANDIDATES = 10

UNANSWERED = gettext_noop("Say who “%(name)s” is: a pupil of the class, or a new one.")
CHOSEN_TWICE = gettext_noop("Two rows cannot both be “%(name)s”.")


@dataclass
class Match:
    """A row is a known pupil, or one of some candidates, or else new."""

    row: RosterPupil
    pupil: Pupil | None = None
    candidates: list[Pupil] = field(default_factory=list)

    @property
    def action(self) -> str:
        if self.pupil is None:
            return "ask" if self.candidates else "add"
        return "update" if _changes(self.pupil, self.row) else "keep"


@dataclass(frozen=True)
class Imported:
    added: list[Pupil]
    updated: list[Pupil]


def match_rows(rows: Sequence[RosterPupil], pupils: Sequence[Pupil]) -> list[Match]:
    """By school id, then by name. Whatever is only likely becomes a question."""
    matches = [Match(row) for row in rows]
    _match_by_id(matches, pupils)
    for step in (_match_identical, _match_by_name, _find_lookalikes):
        step(_open(matches), _unclaimed(matches, pupils))
    return matches


@transaction.atomic
def import_rows(
    school_class: SchoolClass, rows: Sequence[RosterPupil], answers: Mapping[int, str]
) -> Imported:
    """`answers` holds, by a row's index, SKIP or, for a question, NEW or a pupil's id."""
    lock(school_class)
    pupils = list(school_class.pupils.order_by("pk"))
    new_rows: list[RosterPupil] = []
    known: dict[Pupil, RosterPupil] = {}
    for index, match in enumerate(match_rows(rows, pupils)):
        answer = answers.get(index, "")
        if answer == SKIP:
            continue
        pupil = _chosen(match, answer) if match.candidates else match.pupil
        if pupil is None:
            new_rows.append(match.row)
        elif pupil in known:
            raise BadInput(Message(CHOSEN_TWICE, {"name": pupil.full_name}))
        else:
            known[pupil] = match.row

    updated = [pupil for pupil, row in known.items() if _changes(pupil, row)]
    for pupil in updated:
        vars(pupil).update(_changes(pupil, known[pupil]))
    Pupil.objects.bulk_update(updated, ["first_name", "last_name", "school_id"], batch_size=200)
    # A newcomer whom the teacher has told apart from the holder of her id goes without one.
    taken = {pupil.school_id for pupil in pupils}
    names = [
        (r.first_name, r.last_name, "" if r.school_id in taken else r.school_id) for r in new_rows
    ]
    return Imported(add_pupils(school_class, names), updated)


def roster_file(school_class: SchoolClass, file_type: str) -> tuple[bytes, str]:
    """The content and name of a file that imports again: xlsx if asked for, else CSV."""
    header = [_("First name"), _("Last name"), _("School id")]
    rows = [
        header,
        *school_class.pupils.present().values_list("first_name", "last_name", "school_id"),
    ]
    if file_type == "xlsx":
        return xlsx_bytes(rows), f"{school_class.name}.xlsx"
    return csv_bytes(rows), f"{school_class.name}.csv"


def _chosen(match: Match, answer: str) -> Pupil | None:
    options = {NEW: None, **{str(pupil.pk): pupil for pupil in match.candidates}}
    if answer not in options:
        raise BadInput(Message(UNANSWERED, {"name": match.row.full_name}))
    return options[answer]


def _changes(pupil: Pupil, row: RosterPupil) -> dict[str, str]:
    """A list that lacks last names or ids takes none away."""
    return {name: text for name, text in vars(row).items() if text and text != getattr(pupil, name)}


def _open(matches: list[Match]) -> list[Match]:
    return [match for match in matches if match.pupil is None and not match.candidates]


def _unclaimed(matches: list[Match], pupils: Sequence[Pupil]) -> list[Pupil]:
    claimed = {match.pupil for match in matches}
    return [pupil for pupil in pupils if pupil not in claimed]


def _ids_differ(row: RosterPupil, pupil: Pupil) -> bool:
    return bool(row.school_id and pupil.school_id and row.school_id != pupil.school_id)


def _match_by_id(matches: list[Match], pupils: Sequence[Pupil]) -> None:
    holders = {pupil.school_id: pupil for pupil in pupils if pupil.school_id}
    for match in matches:
        if pupil := holders.pop(match.row.school_id, None):
            if set(plain(pupil.full_name).split()) & set(plain(match.row.full_name).split()):
                match.pupil = pupil
            else:  # Perhaps another system's numbering.
                match.candidates = [pupil]


def _match_identical(matches: list[Match], pupils: list[Pupil]) -> None:
    """When all of a name's pupils are listed, any way of pairing them gives the same result."""
    twins, rows_like = defaultdict(list), defaultdict(list)
    for pupil in pupils:
        twins[RosterPupil(pupil.first_name, pupil.last_name, pupil.school_id)].append(pupil)
    for match in matches:
        rows_like[match.row].append(match)
    for row, listed in rows_like.items():
        if len(listed) >= len(twins[row]):
            for match, pupil in zip(listed, twins[row], strict=False):
                match.pupil = pupil


def _match_by_name(matches: list[Match], pupils: list[Pupil]) -> None:
    namesakes = defaultdict(list)
    for pupil in pupils:
        namesakes[plain(pupil.full_name)].append(pupil)
    times_listed = Counter(plain(match.row.full_name) for match in matches)
    for match in matches:
        name = plain(match.row.full_name)
        known = namesakes[name]
        if times_listed[name] == len(known) == 1 and not _ids_differ(match.row, known[0]):
            match.pupil = known[0]
        else:
            match.candidates = known[:MAX_CANDIDATES]


def _find_lookalikes(matches: list[Match], pupils: list[Pupil]) -> None:
    """A slip of one letter, the names the other way round, or a last name added or shortened."""
    by_spelling, by_first_name = defaultdict(list), defaultdict(list)
    for pupil in pupils:
        by_first_name[plain(pupil.first_name)].append((plain(pupil.last_name), pupil))
        for spelling in _spellings(pupil.full_name):
            by_spelling[spelling].append(pupil)
    for match in matches:
        last = plain(match.row.last_name)
        shortened = (
            pupil
            for other, pupil in by_first_name[plain(match.row.first_name)]
            if other.startswith(last) or last.startswith(other)
        )
        found = set(islice(shortened, MAX_CANDIDATES))
        for spelling in _spellings(match.row.full_name):
            found.update(by_spelling.get(spelling, [])[:MAX_CANDIDATES])
        possible = (pupil for pupil in found if not _ids_differ(match.row, pupil))
        match.candidates = sorted(possible, key=lambda pupil: pupil.pk)[:MAX_CANDIDATES]


def _spellings(full_name: str) -> Iterable[str]:
    """Two names that differ by one letter share one of these."""
    name = plain(full_name)
    yield " ".join(sorted(name.split()))
    if " " in name:  # First names alone are too alike: Mia, Mila, Milo.
        yield name
        yield from (name[:index] + name[index + 1 :] for index in range(len(name)))
