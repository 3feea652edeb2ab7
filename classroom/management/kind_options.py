"""The options that say which kind of ladder `suggest` and `worksheet` make."""

from argparse import ArgumentParser
from dataclasses import replace

from django.core.management.base import CommandError

from classroom.kinds import CARROLL, CLUE, PHONICS, PICTURES
from classroom.kinds.base import Kind
from classroom.management.spelling_options import asks_for_spelling
from classroom.management.word_command import BAD_INPUT, Options
from ladders import Rules
from ladders.generate.picture_ladders import picture_rules
from ladders.languages import language_of

_USUAL_STEPS = 4
_NOT_WITH_PICTURES = ("clues", "hardest", "hardest_from", "pairs")


def add_picture_option(parser: ArgumentParser) -> None:
    parser.add_argument("--pictures", action="store_true", help="with a picture for each word")


def for_pictures(rules: Rules, options: Options) -> tuple[Rules, Options]:
    """The rules of picture ladders, and the options with what is usual for them filled in."""
    if rules.graphemes or asks_for_spelling(options) or any(map(options.get, _NOT_WITH_PICTURES)):
        raise CommandError(
            "--pictures makes up its own ladders. It does not go with pairs, clues, graphemes, "
            "spelling words or the hardest ladders.",
            returncode=BAD_INPUT,
        )
    usual = {"length": language_of(rules.lexicon.language).beginners_letters, "steps": _USUAL_STEPS}
    unset = {name: value for name, value in usual.items() if options[name] is None}
    with_accents = replace(picture_rules(rules), fold_diacritics=False)  # é is a letter to learn
    return with_accents, {**options, **unset, "capitals": False}


def kind_from(rules: Rules, options: Options) -> Kind:
    if options["pictures"]:
        return PICTURES
    return CLUE if options["clues"] else PHONICS if rules.graphemes else CARROLL
