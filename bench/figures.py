"""Check the known figures of two public word lists, which Laddergram does not ship.

    python -m bench.figures --knuth sgb-words.txt --enable enable1.txt

Knuth's 5,757 five-letter words are part of the Stanford GraphBase. ENABLE is in the public domain.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from ladders import Rules, load_lexicon, read_word_list, solve, stats

Figure = tuple[str, int | None, int]


def knuth(path: Path) -> Iterator[Figure]:
    rules = Rules(load_lexicon(path), "common", allow_blocked=True)
    found = stats(rules, 5)
    yield "Knuth: words", found.words, 5757
    yield "Knuth: neighbour pairs", found.pairs, 14135
    yield "Knuth: groups", found.groups, 853
    yield "Knuth: aloof words", found.aloof, 671
    yield "Knuth: steps from words to graph", solve(rules, "words", "graph").steps, 7


def enable(path: Path) -> Iterator[Figure]:
    report = read_word_list(path.read_bytes())
    too_long = report.left_out_counts.get("too_long", 0)
    yield f"ENABLE: words, {too_long} of them too long", len(report.words) + too_long, 172823
    rules = Rules(load_lexicon(path), "common", allow_blocked=True)
    yield "ENABLE: steps from head to tail", solve(rules, "head", "tail").steps, 4
    yield "ENABLE: ladders from cold to warm", solve(rules, "cold", "warm").count, 6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--knuth", type=Path)
    parser.add_argument("--enable", type=Path)
    options = parser.parse_args()
    figures = [
        *(knuth(options.knuth) if options.knuth else ()),
        *(enable(options.enable) if options.enable else ()),
    ]
    if not figures:
        parser.error("give --knuth, --enable or both")
    for name, found, known in figures:
        print(f"{name}: {found}", "ok" if found == known else f"WRONG, should be {known}")
    sys.exit(any(found != known for _, found, known in figures))


if __name__ == "__main__":
    main()
