"""Show the pupils that a class list holds, without storing anything."""

import io
import json
import sys
from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from classroom.classes.rosters.layout import Layout
from classroom.classes.rosters.reader import MAX_BYTES, Roster, preview_roster, read_roster
from classroom.management.word_command import refusal_as_bad_input

COLUMN_OPTIONS = ("first_name", "last_name", "full_name", "school_id")


class Command(BaseCommand):
    help = "Show the pupils in a list of names, a CSV file or an xlsx file. Stores nothing."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true", help="print JSON")
        for option in COLUMN_OPTIONS:
            parser.add_argument(
                f"--{option.replace('_', '-')}",
                type=int,
                metavar="COLUMN",
                help=f"the column that holds the {option.replace('_', ' ')}, counting from 1",
            )
        parser.add_argument(
            "--order", choices=["first-last", "last-first"], help="the order within a full name"
        )
        parser.add_argument(
            "--skip-rows", type=int, metavar="N", help="filled rows above the first pupil"
        )
        parser.add_argument(
            "--class", default="", metavar="NAME", help="take only the rows of this class"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with options["file"].open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise CommandError(f"{options['file']}: {error.strerror}", returncode=2) from error
        with refusal_as_bad_input():
            roster = preview_roster(data)
            layout = _chosen_layout(roster, options)
            roster = read_roster(
                data, None if layout == roster.layout else layout, options["class"]
            )

        if options["json"]:
            pupils = [{"first_name": p.first_name, "last_name": p.last_name} for p in roster.pupils]
            self.stdout.write(json.dumps({"pupils": pupils}))
        else:
            self._print_table(roster)
        for remark in remarks_on(roster):
            self.stderr.write(remark, style_func=str)

    def _print_table(self, roster: Roster) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):  # A Windows pipe has no Ł.
            sys.stdout.reconfigure(errors="backslashreplace")
        rows = [("First name", "Last name", "School id")]
        rows += [(pupil.first_name, pupil.last_name, pupil.school_id) for pupil in roster.pupils]
        first_width, last_width = (max(len(row[column]) for row in rows) for column in (0, 1))
        for first, last, school_id in rows:
            self.stdout.write(f"{first:{first_width}}  {last:{last_width}}  {school_id}".rstrip())


def remarks_on(roster: Roster) -> list[str]:
    """The rows that were left out, and the notes, as lines for standard error."""
    left_out = [f"Left out “{row.text}”: {row.reason}" for row in roster.skipped]
    return [*left_out, *map(str, roster.notes)]


def _chosen_layout(roster: Roster, options: dict[str, Any]) -> Layout:
    chosen = {name: options[name] - 1 for name in COLUMN_OPTIONS if options[name] is not None}
    if not all(0 <= column < len(roster.columns) for column in chosen.values()):
        raise CommandError(f"Columns run from 1 to {len(roster.columns)}.", returncode=2)
    if (options["skip_rows"] or 0) < 0:
        raise CommandError("--skip-rows cannot be negative.", returncode=2)
    layout = roster.layout
    if chosen.keys() - {"school_id"}:
        layout = replace(layout, first_name=None, last_name=None, full_name=None)
    layout = replace(layout, **chosen)
    if options["order"]:
        layout = replace(layout, order=options["order"].replace("-", "_"))
    if options["skip_rows"] is not None:
        layout = replace(layout, skip_rows=options["skip_rows"])
    return layout
