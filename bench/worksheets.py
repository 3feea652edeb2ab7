"""What a page of a class pack costs, against a table cell for each letter, in one run.

    python -m bench.worksheets

Both go through the same warm child process, fonts and PDF options, in alternating rounds, and
show the same names, words and QR code. The product's time includes its layout and template.
Exits with 1 if a target is missed. Peak memory is read with `resource`, so not on Windows.
"""

import os
import random
import resource
import sys
from collections.abc import Callable
from html import escape
from statistics import median
from string import ascii_lowercase
from time import perf_counter

import django
import segno

from classroom.printing import renderer
from classroom.printing.layout import lay_out
from classroom.printing.markup import Markup, to_markup
from classroom.printing.sentences import instructions
from classroom.printing.sheets import Help, PrintedLadder, PrintedRung, Sheet, Worksheet

ROUNDS = 3
LINK = "https://school.example/play/1/"
TABLE_STYLE = """
@font-face { font-family: Andika; src: url(andika-latin-400-normal.woff2) }
@page { size: A4; margin: 13mm }
body { font-family: Andika; line-height: 1.2; margin: 0 }
section + section { break-before: page }
h1, h2, p { margin: 0 }
img { float: right; width: 19mm }
table { display: inline-table; margin: 5mm 12mm; border-spacing: 0 }
td { width: 13mm; height: 13mm; border: 1pt solid; text-align: center; font-size: 22pt }
"""


def ladder(chance: random.Random) -> PrintedLadder:
    """Four letters and five steps. Printing does not care whether they are words."""
    letters = chance.choices(ascii_lowercase, k=4)
    rungs = [PrintedRung("".join(letters), tuple(letters))]
    for _step in range(5):
        position = chance.randrange(4)
        letters[position] = chance.choice(ascii_lowercase)
        rungs.append(PrintedRung("".join(letters), tuple(letters), "change", (position,)))
    return PrintedLadder(tuple(rungs))


def pack(pages: int, help: Help) -> Worksheet:
    chance = random.Random(pages)
    sheets = (
        Sheet(tuple(ladder(chance) for _ in range(4)), help, f"Pupil {number}", LINK)
        for number in range(pages)
    )
    return Worksheet(tuple(sheets), per_page=4)


def product(worksheet: Worksheet) -> Markup:
    return to_markup(lay_out(worksheet))


def table_cells(worksheet: Worksheet) -> Markup:
    code = segno.make_qr(LINK, error="m").png_data_uri(scale=8, border=0)
    html = f'<html lang="en"><title>Baseline</title><style>{TABLE_STYLE}</style>'
    for sheet in worksheet.sheets:
        html += f'<section><img src="{code}" alt="Play online"><h2>{sheet.name}</h2>'
        html += f"<h1>Word ladders</h1><p>{escape(instructions(sheet, 0))}</p>"
        for each in sheet.ladders:
            html += "<table>"
            for index, rung in enumerate(each.rungs):
                html += "<tr>"
                for position, letter in enumerate(rung.boxes):
                    filled = sheet.help == "fill" and position not in rung.changed
                    html += f"<td>{letter.upper() if filled or index in (0, each.steps) else ''}"
            html += "</table>"
        html += "</section>"
    return Markup(html, len(worksheet.sheets), ())


def seconds(make: Callable[[Worksheet], Markup], worksheet: Worksheet) -> float:
    # Start from a warm child, whether or not the last one was retired.
    renderer.render_pdf(make(Worksheet(worksheet.sheets[:1])))
    laid_out: list[int] = []
    started = perf_counter()
    renderer.render_pdf(make(worksheet), lambda page, _total: laid_out.append(page))
    elapsed = perf_counter() - started
    assert max(laid_out) == len(worksheet.sheets), f"{max(laid_out)} pages"
    return elapsed


def main() -> int:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "classroom.settings")
    django.setup()
    rounds = [[seconds(product, pack(n, "box")) for n in (30, 300)] for _ in range(ROUNDS)]
    growth = median(large / small for small, large in rounds)
    renderer.stop_children()
    unit = 2**20 if sys.platform == "darwin" else 2**10
    peak = sum(
        resource.getrusage(who).ru_maxrss / unit
        for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    print(f"300 pages take {growth:.1f} times as long as 30 (target: 12), in {peak:.0f} MB (500)")
    met = growth <= 12 and peak <= 500

    levels: tuple[Help, ...] = ("none", "box", "fill")
    for help in levels:
        worksheet = pack(30, help)
        rounds = [
            [seconds(make, worksheet) for make in (product, table_cells)] for _ in range(ROUNDS)
        ]
        ours, theirs = (median(times) / 30 * 1000 for times in zip(*rounds, strict=True))
        print(
            f"help {help:4}: {ours:5.1f} ms a page, table cells {theirs:5.1f} ms, "
            f"ratio {ours / theirs:.2f} (target: 0.50)"
        )
        met = met and ours / theirs <= 0.5
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
