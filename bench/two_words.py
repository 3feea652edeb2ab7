"""How many of the library's pairs get every clue from "Two words", without the library's help.

python -m bench.two_words
"""

import os
from collections import Counter
from dataclasses import replace
from unittest.mock import patch

import django

from ladders import LANGUAGES, library_ladders
from ladders.generate.clues import clue_for
from ladders.library import library_rules


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "classroom.settings")
    django.setup()
    from classroom.assignments import ladder_requests
    from classroom.kinds import CLUE

    for language in LANGUAGES:
        plain, results = replace(library_rules(language), moves=()), Counter[str]()
        for ladder in library_ladders(language):
            rules = replace(plain, moves=CLUE.moves_between(plain, ladder.start, ladder.end))
            with patch.object(ladder_requests, "ladder_between", return_value=None):
                key = ladder_requests.between(CLUE, rules, ladder.start, ladder.end).key
            unclued = sum(not clue_for(word, language) for word in key[1:])
            results[f"{unclued} to write" if key else "no ladder"] += 1
        print(language, dict(sorted(results.items())))


if __name__ == "__main__":
    main()
