"""`laddergram stats`."""

from argparse import ArgumentParser

from classroom.management.word_command import CommandResult, Options, WordCommand
from ladders import Rules, stats


class Command(WordCommand):
    help = "Count the words of one length, and how they hang together."
    variants = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--length", type=int, required=True, help="letters in a word")
        super().add_arguments(parser)

    def answer(self, rules: Rules, options: Options) -> CommandResult:
        found = stats(rules, options["length"])
        lines = [
            f"Words: {found.words:,}",
            f"Neighbour pairs: {found.pairs:,}",
            f"Groups: {found.groups:,}",
            f"Aloof words: {found.aloof:,}",
        ]
        return CommandResult(True, vars(found), lines)
