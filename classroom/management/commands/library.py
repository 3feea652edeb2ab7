"""`laddergram library`."""

import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from classroom.management.word_command import WordCommand, built_in_name
from ladders import LEXICONS, LibraryLadder, library_ladders

_FIELDS = ("title", "topic", "season", "ages", "start", "end", "par", "key", "clues")


def _line(ladder: LibraryLadder) -> str:
    about = ", ".join(filter(None, (ladder.ages, ladder.topic, ladder.season)))
    return f"{ladder.title} ({about}): {' '.join(ladder.written)}"


class Command(BaseCommand):
    help = "List the library's themed clue ladders."
    requires_system_checks = []
    suppressed_base_arguments = WordCommand.suppressed_base_arguments

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--lexicon", type=built_in_name, choices=LEXICONS, default="en", help="(default: en)"
        )
        parser.add_argument("--json", action="store_true", help="print JSON, with the clues")

    def handle(self, *args: Any, **options: Any) -> None:
        ladders = library_ladders(options["lexicon"])
        if options["json"]:
            puzzles = [{name: getattr(ladder, name) for name in _FIELDS} for ladder in ladders]
            self.stdout.write(json.dumps({"puzzles": puzzles}))
        else:
            self.stdout.write("\n".join(map(_line, ladders)))
