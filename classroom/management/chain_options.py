"""The options with which `suggest` and `worksheet` make phonics chains."""

from argparse import ArgumentParser
from dataclasses import replace

from django.core.management.base import CommandError

from classroom.kinds import PHONICS
from classroom.kinds.base import Focus
from classroom.management.word_command import BAD_INPUT, Options
from ladders import Rules

_FLAGS = ("focus", "nonsense", "change_only", "reading_steps")


def add_chain_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("phonics chains, with --graphemes").add_argument
    add("--focus", default="", metavar="sh,ea=e", help="today's graphemes, which most words hold")
    add("--nonsense", action="store_true", help="mix in made-up words")
    add("--change-only", action="store_true", help="never add or drop a sound")


def chain_rules(rules: Rules, options: Options, *, makes_chains: bool) -> Rules:
    """The rules, with the moves that are usual for chains unless others were asked for."""
    if makes_chains:
        if options["change_only"]:
            return replace(rules, moves=())
        usual = PHONICS.usual_moves(rules.graphemes, rules.lexicon.language, rules.blends)
        return replace(rules, moves=rules.moves or usual)
    if flag := next((name for name in _FLAGS if options.get(name)), None):
        message = f"--{flag.replace('_', '-')} goes with chains: give --graphemes and --steps."
        raise CommandError(message, returncode=BAD_INPUT)
    return rules


def focus_from(options: Options) -> Focus:
    return Focus(focus=options["focus"].replace(",", " ").split(), nonsense=options["nonsense"])
