"""Print the frequent entries that a lexicon refuses: python -m tools.wordlists.refused LANGUAGE.

They should all be names, abbreviations, misspellings or foreign words.
"""

import argparse
from collections.abc import Iterable

from ladders.words import untie
from tools.wordlists import BUILDERS
from tools.wordlists.frequency import most_frequent
from tools.wordlists.output import DATA, read_lexicon, read_words

TOP = 30_000


def refused(language: str, entries: Iterable[str]) -> list[str]:
    """The entries that are neither words nor blocked. Accents count, but ß is ss and œ is oe."""
    words = read_lexicon(language) | read_words(DATA / language / "blocked.txt")
    known = {untie(word.casefold()) for word in words}
    return [entry for entry in entries if untie(entry.casefold()) not in known]


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.wordlists.refused",
        description="Print the frequent entries that a lexicon refuses, the most frequent first.",
    )
    parser.add_argument("language", choices=BUILDERS)
    parser.add_argument("--top", type=int, default=TOP, help=f"entries to look at (default: {TOP})")
    arguments = parser.parse_args()
    if arguments.top < 1:
        parser.error("--top must be 1 or more")
    for entry in refused(arguments.language, most_frequent(arguments.language, arguments.top)):
        print(entry)


if __name__ == "__main__":
    main()
