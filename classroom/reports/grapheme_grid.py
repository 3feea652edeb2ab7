"""A class's pupils against graphemes."""

from collections import Counter
from dataclasses import dataclass

from classroom.assignments.lessons import grapheme_label
from classroom.models import Pupil, SchoolClass, Teacher
from classroom.names.labels import distinct_names
from classroom.reports.accuracy import Level, Tally, accuracies, teaching_order
from classroom.reports.first_tries import first_tries_in, work_in
from ladders.languages import language_of
from ladders.phonics.registry import phonics_of


@dataclass(frozen=True)
class GridRow:
    pupil: Pupil
    name: str
    cells: list[Tally]  # her latest tries, for each column


@dataclass(frozen=True)
class GridColumn:
    name: str
    label: str
    example: str
    struggling: list[GridRow]


@dataclass(frozen=True)
class Grid:
    language: str
    languages: list[str]  # all that the class has worked in
    columns: list[GridColumn]
    rows: list[GridRow]

    @property
    def to_practise(self) -> list[GridColumn]:
        """Those that most pupils struggle with come first."""
        columns = (column for column in self.columns if column.struggling)
        return sorted(columns, key=lambda column: -len(column.struggling))


def grapheme_grid(
    teacher: Teacher, school_class: SchoolClass, days: int | None = None, language: str = ""
) -> Grid:
    """Of the work done in this class, in one language: by default, the one with most work."""
    present = school_class.pupils.present()
    pupils, ladders = list(present), first_tries_in(work_in(school_class), days)
    found = {pupil.pk: accuracies(ladders.get(pupil.pk, ())) for pupil in pupils}
    met = Counter(code for own in found.values() for code, _name in own)
    language = language or max(met, key=met.__getitem__, default="")
    language = language or language_of(school_class.lexicon).code
    keys = sorted(
        {key for own in found.values() for key in own if key[0] == language},
        key=teaching_order(school_class, teacher),
    )
    names, rows = distinct_names(pupils), []
    for pupil in pupils:
        own = found[pupil.pk]
        cells = [own[key].latest if key in own else Tally() for key in keys]
        rows.append(GridRow(pupil, names[pupil.pk], cells))
    columns = [
        GridColumn(
            name,
            grapheme_label(name, language),
            phonics_of(language).examples[name],
            [row for row in rows if row.cells[at].level == Level.STRUGGLING],
        )
        for at, (_code, name) in enumerate(keys)
    ]
    return Grid(language, sorted(met), columns, rows)
