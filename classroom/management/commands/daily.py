"""`laddergram daily`."""

from argparse import ArgumentParser, ArgumentTypeError
from datetime import date, timedelta

from django.core.management.base import CommandError

from classroom.management.word_command import (
    BAD_INPUT,
    CommandResult,
    Options,
    WordCommand,
    puzzle_data,
    puzzle_line,
)
from ladders import NoPuzzle, Rules, daily

MAX_DAYS = 3660


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a date of the form YYYY-MM-DD") from None


class Command(WordCommand):
    help = "Show the daily ladder of a date."
    level = "everyday"
    variants = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("date", type=_day, metavar="YYYY-MM-DD")
        parser.add_argument("--days", type=int, default=1, help="how many days (default: 1)")
        super().add_arguments(parser)

    def answer(self, rules: Rules, options: Options) -> CommandResult:
        first = options["date"]
        most = min(MAX_DAYS, (date.max - first).days + 1)
        if not 1 <= options["days"] <= most:
            raise CommandError(f"--days must be from 1 to {most}.", returncode=BAD_INPUT)
        days = [first + timedelta(days=later) for later in range(options["days"])]
        try:
            puzzles = {day: daily(rules, day) for day in days}
        except NoPuzzle as failure:
            return CommandResult(False, {"puzzles": [], "message": str(failure)}, [str(failure)])
        return CommandResult(
            True,
            {"puzzles": [puzzle_data(each) | {"date": str(day)} for day, each in puzzles.items()]},
            [f"{day}  {puzzle_line(rules, each)}" for day, each in puzzles.items()],
        )
