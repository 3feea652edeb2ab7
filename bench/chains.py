"""Time 30 phonics chains, in a new process each, so that no list or index is loaded.

python -m bench.chains
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from time import process_time

from ladders import Rules, chains, load_lexicon
from ladders.generate.chains import usual_moves
from ladders.phonics.english import STAGES
from ladders.phonics.registry import ALL_PHONICS

TARGET_SECONDS = 1.0
# A stage, today's graphemes, and whether nonsense is mixed in.
CASES = [
    ("short-vowels", [], False),
    ("digraphs", ["sh"], False),
    ("digraphs", ["sh"], True),
    ("r-vowels", ["ar"], False),
    (STAGES[-1].name, [], False),
    (STAGES[-1].name, ["sh"], False),
    ("mehr-laute", [], False),
    ("umlaute", ["ei"], False),
    ("dehnung", [], False),
    ("merkwoerter", [], False),
]


def time_chains(stage: str, focus: list[str], nonsense: bool) -> list[float]:
    """Processor seconds for the first 30 chains of 8 steps, and for another 30."""
    code, graphemes = next(
        (code, each.graphemes)
        for code, phonics in ALL_PHONICS.items()
        for each in phonics.stages
        if each.name == stage
    )
    seconds = []
    for seed in (1, 2):
        began = process_time()
        rules = Rules(load_lexicon(code), graphemes=graphemes, moves=usual_moves(graphemes, code))
        chains(rules, 3, 8, count=30, seed=seed, focus=focus, nonsense=nonsense)
        seconds.append(process_time() - began)
    return seconds


def main() -> None:
    slowest = 0.0
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as processes:
        for stage, focus, nonsense in CASES:
            cold, warm = processes.submit(time_chains, stage, focus, nonsense).result()
            name = " ".join([stage, *focus, *["nonsense"] * nonsense])
            print(f"{name}: {cold:.2f} s cold, {warm:.2f} s again")
            slowest = max(slowest, cold)
    sys.exit(slowest > TARGET_SECONDS)


if __name__ == "__main__":
    main()
