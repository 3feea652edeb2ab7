"""The worst own lists within the limits: each question is answered, or given up, in time.

    python -m bench.limits

Each question meets a lexicon that nobody has searched yet.
"""

from collections.abc import Callable, Iterator
from itertools import islice, product
from random import Random
from string import ascii_lowercase
from time import monotonic, process_time

from ladders import (
    MOVES,
    LadderError,
    Rules,
    farthest,
    hardest,
    hint,
    lexicon_from_words,
    solve,
    suggest,
)
from ladders.imports.word_lists import MAX_WORDS


def every_word(letters: str, length: int) -> list[str]:
    return list(islice(map("".join, product(letters, repeat=length)), MAX_WORDS))


def random_words(letters: str, length: int) -> list[str]:
    random = Random(1)
    return ["".join(random.choices(letters, k=length)) for _ in range(MAX_WORDS)]


def lists() -> Iterator[tuple[str, list[str]]]:
    yield "every word of 15 letters from 2", every_word("xy", 15)
    yield "every word of 4 letters", every_word(ascii_lowercase, 4)
    yield "2 letters from 707", every_word("".join(map(chr, range(0x4E00, 0x4E00 + 707))), 2)
    yield "random, 15 letters from 3", random_words("xyz", 15)
    yield "random, 9 letters with accents", random_words("éàôüç", 9)


def questions(start: str, end: str) -> dict[str, Callable[[Rules], object]]:
    return {
        "solve": lambda rules: solve(rules, start, end),
        "key": lambda rules: solve(rules, start, end, prefer_everyday=True),
        "moves": lambda rules: solve(Rules(rules.lexicon, moves=MOVES), start, end),
        "hint": lambda rules: hint(rules, [start], end),
        "farthest": lambda rules: farthest(rules, start),
        "suggest": lambda rules: suggest(rules, len(start), 4),
        "hardest": lambda rules: hardest(rules, len(start)),
    }


def main() -> None:
    slowest = 0.0
    for name, words in lists():
        print(name)
        for question, ask in questions(words[0], words[-1]).items():
            rules = Rules(lexicon_from_words(words))
            waited, worked = monotonic(), process_time()
            try:
                ask(rules)
                outcome = "answered"
            except LadderError as error:
                outcome = type(error).__name__
            waited, worked = monotonic() - waited, process_time() - worked
            slowest = max(slowest, worked)
            print(f"  {question:9} {outcome:9} {worked:.2f} s of processor, {waited:.2f} s in all")
    print(f"The slowest took {slowest:.2f} s of processor time")


if __name__ == "__main__":
    main()
