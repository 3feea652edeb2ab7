"""What the word commands share: the options that make Rules, JSON output and exit codes."""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from classroom.errors import REFUSALS, reason_for
from ladders import (
    LANGUAGES,
    LEVELS,
    LEXICONS,
    BadInput,
    Lexicon,
    Puzzle,
    Rules,
    load_lexicon,
    split_words,
)
from ladders.phonics.registry import ALL_PHONICS, phonics_of
from ladders.phonics.schemes import Lesson, built_in_lesson

NO = 1
BAD_INPUT = 2

Options = dict[str, Any]


@dataclass(frozen=True)
class CommandResult:
    yes: bool
    data: dict[str, Any]
    lines: list[str]


@contextmanager
def refusal_as_bad_input() -> Iterator[None]:
    """At a refusal, end the command with its reason and the exit code 2."""
    try:
        yield
    except REFUSALS as error:
        raise CommandError(reason_for(error), returncode=BAD_INPUT) from error


def add_rule_options(parser: ArgumentParser, level: str, *, variants: bool = True) -> None:
    parser.add_argument(
        "--lexicon",
        default="en",
        metavar="NAME_OR_FILE",
        help=f"{', '.join(LEXICONS)}, or a text, CSV or xlsx file (default: en)",
    )
    parser.add_argument(
        "--language", choices=LANGUAGES, default="en", help="the language of a file (default: en)"
    )
    parser.add_argument(
        "--level", choices=LEVELS, default=level, help=f"the rarest words (default: {level})"
    )
    parser.add_argument(
        "--avoid", action="append", default=[], metavar="A,B", help="words to leave out"
    )
    parser.add_argument(
        "--keep-accents", action="store_true", help="count é, ö and ß as letters of their own"
    )
    parser.add_argument("--allow-blocked", action="store_true", help="accept blocked words")
    if variants:
        parser.add_argument(
            "--moves", default="", metavar="add,drop,rearrange", help="allow these moves too"
        )
        parser.add_argument(
            "--graphemes",
            default="",
            metavar="s,a,t,sh",
            help="step by sounds, on words that these graphemes decode; or all; or a lesson, such "
            "as ufli-45 or letters-and-sounds-3.6; or a stage: "
            + "; ".join(
                f"{', '.join(stage.name for stage in phonics.stages)} ({code})"
                for code, phonics in ALL_PHONICS.items()
            ),
        )


def lesson_from(options: Options) -> Lesson:
    """What --graphemes says has been taught: a stage or a lesson, single graphemes, or both."""
    lesson, graphemes = Lesson("", "", ()), list[str]()
    for name in options.get("graphemes", "").replace(",", " ").split():
        named = built_in_lesson(name)
        graphemes += named.graphemes if named else [name]
        lesson = named or lesson
        if not named:
            name_of = phonics_of(lesson.language).name_of
            still = (pair for pair in lesson.held_back if name not in ("all", name_of(pair)))
            lesson = replace(lesson, held_back=tuple(still))
    return replace(lesson, graphemes=tuple(graphemes))


def rules_from(options: Options) -> Rules:
    lesson = lesson_from(options)
    return Rules(
        _lexicon(options["lexicon"], options["language"]),
        level=options["level"],
        avoid=split_words(" ".join(options["avoid"])),
        fold_diacritics=not options["keep_accents"],
        allow_blocked=options["allow_blocked"],
        moves=split_words(options.get("moves", "")),
        graphemes=lesson.graphemes,
        blends=lesson.blends,
        held_back=lesson.held_back,
    )


def built_in_name(name: str) -> str:
    """A built-in lexicon's name however it is typed (en_gb), or else the name as it is."""
    return {known.lower(): known for known in LEXICONS}.get(name.lower().replace("_", "-"), name)


def _lexicon(name: str, language: str) -> Lexicon:
    if built_in_name(name) in LEXICONS:
        return load_lexicon(built_in_name(name))
    try:
        return load_lexicon(Path(name), language)
    except BadInput as error:
        if error.code != "unreadable":
            raise
        raise CommandError(
            f"{error} The built-in lexicons are {', '.join(LEXICONS)}.", returncode=BAD_INPUT
        ) from error


def puzzle_data(puzzle: Puzzle) -> dict[str, Any]:
    data = {"start": puzzle.start, "end": puzzle.end, "par": puzzle.par, "key": puzzle.key}
    return data | {"clues": puzzle.clues} if puzzle.clues else data


def puzzle_line(rules: Rules, puzzle: Puzzle) -> str:
    key = list(map(rules.shown, puzzle.key))
    return f"{key[0]} to {key[-1]}, par {puzzle.par}: {' '.join(key)}"


class WordCommand(BaseCommand):
    """Exits with 0 for yes, 1 for no, and 2 when the question cannot be answered."""

    requires_system_checks = []
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--traceback",
        "--verbosity",
        "--version",
    }
    level = "common"
    variants = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_rule_options(parser, self.level, variants=self.variants)
        parser.add_argument("--json", action="store_true", help="print JSON")

    def answer(self, rules: Rules, options: Options) -> CommandResult:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        with refusal_as_bad_input():
            answer = self.answer(rules_from(options), options)
        self.stdout.write(json.dumps(answer.data) if options["json"] else "\n".join(answer.lines))
        if not answer.yes:
            sys.exit(NO)
