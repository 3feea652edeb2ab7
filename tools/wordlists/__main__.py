"""Rebuild the built-in lexicons: python -m tools.wordlists [LANGUAGE ...]."""

import argparse
from importlib import import_module

from tools.wordlists import BUILDERS
from tools.wordlists.output import write_lexicon


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.wordlists", description="Rebuild the built-in lexicons."
    )
    parser.add_argument(
        "languages", nargs="*", metavar="LANGUAGE", help=f"{', '.join(BUILDERS)} (default: all)"
    )
    languages = parser.parse_args().languages or list(BUILDERS)
    for language in languages:
        if language not in BUILDERS:
            parser.error(f"unknown language {language!r}: choose from {', '.join(BUILDERS)}")
    for language in languages:
        # Imported late, so that one language builds without the tools that another needs.
        builder = import_module(f"tools.wordlists.{BUILDERS[language]}")
        for name, (common, rarer) in builder.build().items():
            print(f"{name}: {write_lexicon(name, common, rarer):,} words")


if __name__ == "__main__":
    main()
