"""How many different picture ladders each lexicon makes: python -m bench.pictures"""

from collections.abc import Iterator

from ladders import LEXICONS, Rules, load_lexicon
from ladders.generate.picture_ladders import PictureWalker
from ladders.generate.walker import ChainLink
from ladders.words import MAX_LETTERS

STEPS = (3, 4, 5)


def _paths(walker: PictureWalker, path: list[ChainLink]) -> Iterator[list[ChainLink]]:
    yield path
    if len(path) <= max(STEPS):
        for link in walker.links_from(path[-1]):
            if link.bare() not in path and not walker.is_risky(path[-1].node, link.node):
                yield from _paths(walker, [*path, link.bare()])


def main() -> None:
    print("Ladders that differ in their pair of ends, and the words that they hold")
    for name in LEXICONS:
        walker = PictureWalker(Rules(load_lexicon(name), fold_diacritics=False))
        starts = [link for length in range(1, MAX_LETTERS) for link in walker.starts(length)]
        ends: dict[int, set[frozenset[str]]] = {steps: set() for steps in STEPS}
        words: set[str] = set()
        for path in (path for start in starts for path in _paths(walker, [start])):
            if len(path) - 1 in ends:
                ends[len(path) - 1].add(frozenset((path[0].word, path[-1].word)))
                words.update(link.word for link in path)
        counts = ", ".join(f"{len(pairs)} of {steps} steps" for steps, pairs in ends.items())
        print(f"{name}: {counts}; {len(words)} of {len(starts)} pictured words")


if __name__ == "__main__":
    main()
