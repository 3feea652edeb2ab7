from argparse import ArgumentParser

from django.core.management.base import CommandError

from classroom.kinds import PICTURES
from classroom.management.chain_options import add_chain_options, chain_rules, focus_from
from classroom.management.kind_options import add_picture_option, for_pictures, kind_from
from classroom.management.spelling_options import (
    add_spelling_options,
    asks_for_spelling,
    spelling_result,
)
from classroom.management.word_command import (
    BAD_INPUT,
    CommandResult,
    Options,
    WordCommand,
    puzzle_data,
    puzzle_line,
)
from ladders import DIFFICULTIES, NoPuzzle, Puzzle, Rules, Shape, hardest
from ladders.generate.puzzles import by_difficulty
from ladders.nonsense import decodable_nonsense
from ladders.statistics import hardest_from


class Command(WordCommand):
    help = "Make puzzles on words that children know."
    level = "everyday"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--length", type=int, help="letters in a word, or graphemes")
        size = parser.add_mutually_exclusive_group()
        size.add_argument("--steps", type=int, help="the par of each puzzle")
        size.add_argument("--difficulty", choices=DIFFICULTIES, help="par 3-4, 5-6 or 7-9")
        size.add_argument("--hardest", action="store_true", help="the longest ladders there are")
        size.add_argument("--hardest-from", metavar="WORD", help="the longest ladders from a word")
        parser.add_argument("--count", type=int, default=1, help="how many (default: 1)")
        parser.add_argument("--seed", type=int, help="the same seed gives the same puzzles")
        parser.add_argument("--clues", action="store_true", help="with a clue for each word")
        add_picture_option(parser)
        add_spelling_options(parser)
        add_chain_options(parser)
        super().add_arguments(parser)

    def answer(self, rules: Rules, options: Options) -> CommandResult:
        if options["pictures"]:
            rules, options = for_pictures(rules, options)
        spells = asks_for_spelling(options)
        other = spells or options["clues"] or options["hardest"] or options["hardest_from"]
        rules = chain_rules(rules, options, makes_chains=bool(rules.graphemes) and not other)
        if spells:
            return spelling_result(rules, options)
        try:
            puzzles = _puzzles(rules, options)
        except NoPuzzle as failure:
            nearest = vars(failure.nearest) if failure.nearest else None
            data: dict[str, object] = {"puzzles": [], "message": str(failure), "nearest": nearest}
            return CommandResult(False, data, [str(failure)])
        lines = []
        for puzzle in puzzles:
            lines.append(puzzle_line(rules, puzzle))
            if made_up := decodable_nonsense(rules, puzzle.key):
                lines.append(f"  nonsense: {', '.join(made_up)}")
            clued = zip(puzzle.key[1:], puzzle.clues, strict=False)
            lines += [f"  {rules.shown(word)}: {clue}" for word, clue in clued]
        lines = lines or ["These words make no ladder."]
        found = list(map(puzzle_data, puzzles))
        for each in found if options["pictures"] else ():
            each["pictures"] = [PICTURES.pictures(rules.lexicon)[word] for word in each["key"]]
        return CommandResult(bool(puzzles), {"puzzles": found}, lines)


def _puzzles(rules: Rules, options: Options) -> list[Puzzle]:
    length, count, seed = options["length"], options["count"], options["seed"]
    word = options["hardest_from"]
    if (
        options["steps"] is None
        and word is None
        and not (options["difficulty"] or options["hardest"])
    ):
        raise CommandError(
            "Give one of --steps, --difficulty, --hardest, --hardest-from and --spelling.",
            returncode=BAD_INPUT,
        )
    if options["clues"] and (options["hardest"] or word is not None):
        raise CommandError("--clues goes with --steps or --difficulty.", returncode=BAD_INPUT)
    if word is not None:
        return hardest_from(rules, word, count)
    if length is None:
        raise CommandError("Say how long the words are, with --length.", returncode=BAD_INPUT)
    if options["hardest"]:
        return hardest(rules, length, count)
    kind = kind_from(rules, options)

    def of_par(steps: int) -> list[Puzzle]:
        return kind.generate(rules, Shape(length, steps, count), focus_from(options), seed=seed)

    if options["difficulty"]:
        return by_difficulty(options["difficulty"], of_par, seed)
    return of_par(options["steps"])
