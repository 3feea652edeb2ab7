from argparse import ArgumentParser, BooleanOptionalAction
from dataclasses import replace
from math import ceil
from pathlib import Path

from django.core.management.base import CommandError

from classroom.assignments.spelling_overview import overview_of
from classroom.assignments.spelling_sets import built_in_clues, listed_words, plan_set
from classroom.classes.rosters.reader import MAX_BYTES, read_roster
from classroom.display.tiles import as_written
from classroom.kinds import SPELLING
from classroom.kinds.base import Focus, Kind
from classroom.management.commands.roster import remarks_on
from classroom.management.kind_options import add_picture_option, for_pictures, kind_from
from classroom.management.spelling_options import (
    add_spelling_options,
    asks_for_spelling,
    spelling_steps,
    spelling_words,
)
from classroom.management.word_command import BAD_INPUT, CommandResult, Options, WordCommand
from classroom.printing import sheets
from classroom.printing.layout import lay_out
from classroom.printing.markup import to_markup
from classroom.printing.renderer import missing_font_warning, render_pdf
from classroom.printing.sentences import risk_warning
from classroom.printing.sheets import PrintedLadder, Sheet, Worksheet, printed_ladder
from ladders import LANGUAGES, NoPuzzle, Puzzle, Rules, Shape, choose_key, solve, spelling_rules
from ladders.generate.giveaways import draw_with_spares, pick_without_giveaways


class NoLadder(Exception):
    pass


class Command(WordCommand):
    help = "Make a worksheet, or a named sheet for each pupil, as a PDF."
    level = "common"

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("pairs", nargs="*", metavar="START:END", help="the ladders; else they are made up")
        add("-o", "--output", type=Path, required=True, metavar="FILE", help="the PDF to write")
        add("--names", type=Path, metavar="ROSTER", help="a sheet for each pupil in this file")
        add("--length", type=int, help="letters in a made-up ladder's words, or graphemes")
        add("--steps", type=int, help="steps in a made-up ladder")
        add("--ladders", type=int, default=4, help="made-up ladders on a sheet (default: 4)")
        add("--seed", type=int, help="the same seed gives the same ladders")
        add("--clues", action="store_true", help="made-up ladders with clues and a hidden end")
        add("--hints", choices=["none", "box", "fill"], default="none", help="(default: none)")
        add("--spare", type=int, default=0, metavar="N", help="spare rungs on each ladder")
        add("--key", action="store_true", help="add the key, on pages of its own")
        add("--paper", choices=["a4", "letter"], type=str.lower, default="a4", help="(default: a4)")
        add("--per-page", type=int, choices=sheets.PER_PAGE, help="(default: as many as fit well)")
        add("--title", default="")
        add("--instructions", default="", help="in place of the usual ones")
        add("--sheet-language", choices=LANGUAGES, help="(default: that of the lexicon)")
        add("--name-line", action=BooleanOptionalAction, default=True, help="for name and date")
        add("--small-letters", dest="capitals", action="store_false", help="in place of capitals")
        add("--large-print", action="store_true")
        add("--youngest", action="store_true", help="handwriting lines and tiles to cut out")
        add("--adult-strip", action="store_true", help="for homework: the words, below a fold")
        add(
            "--prefer-everyday",
            action=BooleanOptionalAction,
            default=True,
            help="a key of familiar words, even if it is longer",
        )
        add_picture_option(parser)
        add_spelling_options(parser)
        super().add_arguments(parser)

    def answer(self, rules: Rules, options: Options) -> CommandResult:
        output: Path = options["output"]
        if options["pictures"]:
            rules, options = for_pictures(rules, options)
        try:
            names = self._read_names(options["names"]) if options["names"] else [""]
            if asks_for_spelling(options):
                ladders = self._spelling_ladders(spelling_rules(rules), options)
                handouts = tuple(Sheet(ladders, options["hints"], name) for name in names)
                options = {**options, "capitals": False}  # a capital is part of a spelling
            else:
                handouts = _sheets(rules, options, names)
            worksheet = Worksheet(
                handouts,
                language=options["sheet_language"] or rules.lexicon.language,
                **sheets.page_options(options),
            )
            printout = lay_out(worksheet)
            markup = to_markup(printout)
            if not output.parent.is_dir():
                raise CommandError(f"There is no folder {output.parent}.", returncode=BAD_INPUT)
            pdf = render_pdf(markup)
            output.write_bytes(pdf.content)
        except (NoLadder, NoPuzzle) as failure:
            return CommandResult(
                False, {"file": None, "pages": 0, "message": str(failure)}, [str(failure)]
            )
        except OSError as error:
            raise CommandError(
                f"{error.filename}: {error.strerror}", returncode=BAD_INPUT
            ) from error
        warnings = [
            risk_warning(worksheet.sheets),
            *map(str, printout.notes),
            pdf.missing and missing_font_warning(pdf.missing),
        ]
        for warning in filter(None, warnings):
            self.stderr.write(warning)
        pages = f"{pdf.pages} page{'s' if pdf.pages > 1 else ''}"
        return CommandResult(
            True, {"file": str(output), "pages": pdf.pages}, [f"Wrote {output}: {pages}."]
        )

    def _spelling_ladders(self, rules: Rules, options: Options) -> tuple[PrintedLadder, ...]:
        if options["pairs"]:
            raise CommandError("Pairs do not go with spelling words.", returncode=BAD_INPUT)
        steps, words = (
            spelling_steps(options),
            listed_words(", ".join(spelling_words(rules, options))),
        )
        if not words:
            raise CommandError("There is no word to practise.", returncode=BAD_INPUT)
        planned = plan_set(rules, words, steps=steps, seed=options["seed"], room=len(words))
        keys = [ladder.key for ladder in planned.ladders]
        if unknown := overview_of(rules, planned.ladders).unknown:
            self.stderr.write(f"Not in the word list, so check the spelling: {', '.join(unknown)}")
        if planned.refused:
            self.stderr.write(f"Blocked words left out: {len(planned.refused)}")
        asked = [word for key in keys for word in key[1:]]
        clues = built_in_clues(rules, asked, asked)
        return tuple(
            printed_ladder(
                SPELLING,
                as_written(rules, each),
                each.key,
                clues=[clues.get(word, "") for word in each.key[1:]],
            )
            for each in planned.ladders
        )

    def _read_names(self, path: Path) -> list[str]:
        with path.open("rb") as file:
            roster = read_roster(file.read(MAX_BYTES + 1))
        for remark in remarks_on(roster):
            self.stderr.write(remark, style_func=str)
        return [pupil.full_name for pupil in roster.pupils]


def _sheets(rules: Rules, options: Options, names: list[str]) -> tuple[Sheet, ...]:
    pairs, each = options["pairs"], options["ladders"]
    shape = [options["length"], options["steps"]]
    if (pairs and (shape != [None, None] or options["clues"])) or (not pairs and None in shape):
        raise CommandError(
            "Give either pairs such as cold:warm, or --length and --steps.", returncode=BAD_INPUT
        )
    if each < 1:
        raise CommandError("--ladders is at least 1.", returncode=BAD_INPUT)
    most = options["per_page"] or max(sheets.PER_PAGE)
    sheets.check_page_count(len(names) * ceil((len(pairs) or each) / most), sheets.MAX_PAGES)
    kind = kind_from(rules, options)
    if pairs:
        ladders = tuple(_solved(kind, rules, pair, options["prefer_everyday"]) for pair in pairs)
        return tuple(Sheet(ladders, options["hints"], name) for name in names)
    pool = _made_up(kind, rules, options, each * len(names))
    hands = [
        [_printed(kind, rules, puzzle) for puzzle in pick_without_giveaways(pool, each)]
        for _name in names
    ]
    return tuple(
        Sheet(tuple(hand), options["hints"], name) for hand, name in zip(hands, names, strict=True)
    )


def _solved(kind: Kind, rules: Rules, pair: str, prefer_everyday: bool) -> PrintedLadder:
    if pair.count(":") != 1:
        raise CommandError(
            f"Write “{pair[:40]}” as START:END, like cold:warm.", returncode=BAD_INPUT
        )
    start, end = pair.split(":")
    solution = solve(rules, start, end, prefer_everyday=prefer_everyday)
    if not solution.ladders:
        why = " ".join(map(str, solution.explanation))
        start, end = rules.shown(solution.start), rules.shown(solution.end)
        raise NoLadder(f"No ladder leads from {start} to {end}. {why}")
    return printed_ladder(
        kind,
        rules,
        choose_key(rules, solution),
        shortest_steps=solution.shortest_steps,
        shortest_count=solution.shortest_count,
    )


def _made_up(kind: Kind, rules: Rules, options: Options, count: int) -> list[Puzzle]:
    """At least `count`, with some to spare."""

    def draw(count: int) -> list[Puzzle]:
        shape = Shape(options["length"], options["steps"], count)
        return kind.generate(rules, shape, Focus(), seed=options["seed"])

    return draw_with_spares(draw, draw(count))


def _printed(kind: Kind, rules: Rules, puzzle: Puzzle) -> PrintedLadder:
    ladder = printed_ladder(kind, rules, puzzle.key, clues=puzzle.clues, hide_end=kind.may_hide_end)
    if not kind.any_route:
        return ladder
    solution = solve(rules, puzzle.start, puzzle.end)
    return replace(ladder, shortest_steps=solution.steps, shortest_count=solution.count)
