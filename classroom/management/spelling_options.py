"""`laddergram suggest --spelling`: ladders that ask for given words."""

import re
from argparse import ArgumentParser
from collections.abc import Sequence

from django.core.management.base import CommandError

from classroom.assignments.spelling_sets import in_her_case
from classroom.management.word_command import (
    BAD_INPUT,
    CommandResult,
    Options,
    puzzle_data,
    puzzle_line,
)
from ladders import Rules, SpellingPlan, spelling_ladders, spelling_lists, spelling_rules
from ladders.generate.spelling import USUAL_STEPS
from ladders.hints import kept_letters

_FOR_OTHER_LADDERS = ("length", "difficulty", "hardest", "hardest_from", "graphemes")


def add_spelling_options(parser: ArgumentParser) -> None:
    words = parser.add_mutually_exclusive_group()
    words.add_argument("--spelling", metavar="WORD,WORD", help="ladders that ask for these words")
    words.add_argument("--spelling-list", metavar="NAME", help="the same for a built-in list")


def asks_for_spelling(options: Options) -> bool:
    return options["spelling"] is not None or options["spelling_list"] is not None


def spelling_steps(options: Options) -> int:
    """The most steps, once it is sure that no option asks for ladders of another kind."""
    for name in _FOR_OTHER_LADDERS:
        if options.get(name):
            flag = name.replace("_", "-")
            raise CommandError(f"--{flag} does not go with spelling words.", returncode=BAD_INPUT)
    return USUAL_STEPS if options["steps"] is None else options["steps"]


def spelling_result(rules: Rules, options: Options) -> CommandResult:
    steps = spelling_steps(options)
    words = spelling_words(rules, options)
    plan = spelling_ladders(rules, words, steps=steps, seed=options["seed"])
    if not (plan.used or plan.dictated or plan.refused):
        raise CommandError("There is no word to practise.", returncode=BAD_INPUT)
    data = {"puzzles": list(map(puzzle_data, plan.puzzles)), "dictated": plan.dictated}
    refused = {"refused": len(plan.refused)} if plan.refused else {}
    lines = _lines(in_her_case(spelling_rules(rules), [word.strip() for word in words]), plan)
    return CommandResult(bool(plan.used or plan.dictated), data | refused, lines)


def spelling_words(rules: Rules, options: Options) -> Sequence[str]:
    """Those of the list, or those typed. Between commas, a word may hold a space: ice cream."""
    if (typed := options["spelling"]) is not None:
        return re.split(r"[,\n]" if "," in typed else r"\s", typed)
    lists = {each.name: each.words for each in spelling_lists(rules.lexicon.language)}
    if options["spelling_list"] not in lists:
        choice = f"Choose from {', '.join(lists)}." if lists else "This language has none."
        raise CommandError(f"There is no such spelling list. {choice}", returncode=BAD_INPUT)
    return lists[options["spelling_list"]]


def _lines(rules: Rules, plan: SpellingPlan) -> list[str]:
    lines = []
    for puzzle in plan.puzzles:
        lines.append(puzzle_line(rules, puzzle))
        lines += [
            f"  {rules.shown(word)} ({kept_letters(rules, before, word)}): "
            f"{clue or 'Say it aloud.'}"
            for before, word, clue in zip(puzzle.key, puzzle.key[1:], puzzle.clues, strict=False)
        ]
    if plan.dictated:
        lines.append(f"To dictate: {', '.join(map(rules.shown, plan.dictated))}")
    if plan.unknown:
        lines.append(f"Not in the word list, so check the spelling: {', '.join(plan.unknown)}")
    if plan.refused:
        lines.append(f"Blocked words left out: {len(plan.refused)}")
    return lines
