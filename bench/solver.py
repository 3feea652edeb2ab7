"""The solver against three graph libraries, then its start-up, its memory and the puzzle maker.

    python -m bench.solver [--lexicon en|FILE] [--level common] [--pairs 300]
    python -m bench.solver --against CHECKOUT    only this solver against another checkout's

Every contestant does the same job on the same graph and pairs: the steps, the exact count and the
first 50 ladders. Graphs are built before the clock starts; no answer is cached. The answers are
compared, so a wrong one stops the run. Times are processor time, the best of the rounds.
"""

import argparse
import gc
import importlib
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import geometric_mean
from time import process_time
from types import ModuleType

import igraph
import networkx
import rustworkx

import ladders
from ladders import LEVELS, LEXICONS, Rules, load_lexicon
from ladders.search.word_index import index_for

Result = tuple[int | None, int, list[list[str]]]
Solver = Callable[[str, str], Result]
LENGTHS = (3, 4, 5, 6)
LIBRARIES = ("rustworkx", "igraph", "networkx")
BATCH = 50


def solver_of(engine: ModuleType, rules: Rules) -> Solver:
    def solve(start: str, end: str) -> Result:
        solution = engine.solve(rules, start, end)
        return solution.steps, solution.count, solution.ladders

    return solve


def contestants(rules: Rules, graph: networkx.Graph) -> dict[str, Solver]:
    words = sorted(graph)  # so that paths of numbers sort alphabetically
    number = {word: at for at, word in enumerate(words)}
    edges = [(number[one], number[other]) for one, other in graph.edges]
    rust = rustworkx.PyGraph()
    rust.add_nodes_from(words)
    rust.add_edges_from_no_data(edges)
    in_c = igraph.Graph(n=len(words), edges=edges)
    spelled = [rules.word_at(word) for word in words]

    def finish(paths: list[list[int]]) -> Result:
        first = [[spelled[at] for at in path] for path in sorted(paths)[:50]]
        return len(paths[0]) - 1, len(paths), first

    numbered = networkx.Graph(edges)
    return {
        "laddergram": solver_of(ladders, rules),
        "rustworkx": lambda a, b: finish(
            rustworkx.graph_all_shortest_paths(rust, number[a], number[b])
        ),
        "igraph": lambda a, b: finish(in_c.get_all_shortest_paths(number[a], to=number[b])),
        "networkx": lambda a, b: finish(
            list(networkx.all_shortest_paths(numbered, number[a], number[b]))
        ),
    }


def word_graph(rules: Rules, length: int) -> networkx.Graph:
    families = defaultdict(list)
    for word in sorted(index_for(rules, length).nodes):
        for at in range(length):
            families[word[:at], word[at + 1 :]].append(word)
    return networkx.Graph(pair for words in families.values() for pair in combinations(words, 2))


def joined_pairs(graph: networkx.Graph, count: int) -> list[tuple[str, str]]:
    """Drawn evenly from all the pairs that a ladder joins."""
    random = Random(1)
    groups = sorted(map(sorted, networkx.connected_components(graph)))
    weights = [len(group) * (len(group) - 1) for group in groups]
    drawn = (random.sample(group, 2) for group in random.choices(groups, weights, k=count))
    return [(start, end) for start, end in drawn]


def race(rules: Rules, pair_count: int, rounds: int) -> None:
    print("letters  " + "  ".join(f"{name:>10}" for name in ("laddergram", *LIBRARIES)), " ratio")
    ratios = []
    for length in LENGTHS:
        graph = word_graph(rules, length)
        pairs, solvers = joined_pairs(graph, pair_count), contestants(rules, graph)
        expected = [_comparable(solvers["laddergram"](*pair)) for pair in pairs]
        for name, solver in solvers.items():
            if [_comparable(solver(*pair)) for pair in pairs] != expected:
                sys.exit(f"{name} disagrees on words of {length} letters")
        gc.collect()
        gc.freeze()  # so that nobody pays for sweeping another's graph
        best = dict.fromkeys(solvers, 0.0)
        for at in range(0, len(pairs), BATCH):  # in turns, so that all meet the same noise
            for name, solver in solvers.items():
                tries = rounds if name in ("laddergram", "rustworkx") else 1  # far behind
                batch = pairs[at : at + BATCH]
                best[name] += min(_time(solver, batch) for _ in range(tries)) / len(pairs)
        ratios.append(min(best[name] for name in LIBRARIES) / best["laddergram"])
        times = "  ".join(f"{seconds * 1e6:7.0f} µs" for seconds in best.values())
        print(f"{length:7}  {times}  {ratios[-1]:5.1f}")
    print(f"Against the fastest library, geometric mean: {geometric_mean(ratios):.1f} times")


def solver_at(checkout: Path, lexicon: str | Path, level: str) -> Solver:
    """The solver of another checkout, whose `ladders` package is loaded beside this one."""

    def unload() -> dict[str, ModuleType]:
        names = [name for name in sys.modules if name.partition(".")[0] == "ladders"]
        return {name: sys.modules.pop(name) for name in names}

    if not (checkout / "ladders" / "__init__.py").is_file():
        sys.exit(f"{checkout} holds no ladders package")
    ours = unload()
    sys.path.insert(0, str(checkout))
    theirs = importlib.import_module("ladders")
    rules = theirs.Rules(theirs.load_lexicon(lexicon), level)
    del sys.path[0]
    unload()
    sys.modules.update(ours)
    return solver_of(theirs, rules)


def compare(rules: Rules, other: Solver, pair_count: int, rounds: int) -> None:
    """Time this solver and another in turns, so that both meet the same noise."""
    print("letters        here       there   ratio")
    solvers, ratios = (solver_of(ladders, rules), other), []
    for length in LENGTHS:
        pairs = joined_pairs(word_graph(rules, length), pair_count)
        if any(solvers[0](*pair) != solvers[1](*pair) for pair in pairs):
            sys.exit(f"The checkouts disagree on words of {length} letters")
        gc.collect()
        gc.freeze()
        here = there = 0.0
        for at in range(0, len(pairs), BATCH):
            batch = pairs[at : at + BATCH]
            turns = [[_time(solver, batch) for solver in solvers] for _ in range(rounds)]
            here += min(ours for ours, _ in turns) / len(pairs)
            there += min(theirs for _, theirs in turns) / len(pairs)
        ratios.append(here / there)
        print(f"{length:7}  {here * 1e6:7.0f} µs  {there * 1e6:7.0f} µs  {ratios[-1]:6.2f}")
    print(f"Time here over time there, geometric mean: {geometric_mean(ratios):.2f}")


def _time(solver: Solver, pairs: list[tuple[str, str]]) -> float:
    started = process_time()
    for start, end in pairs:
        solver(start, end)
    return process_time() - started


def _comparable(result: Result) -> Result:
    steps, count, found = result
    return steps, count, [ladder[1:-1] for ladder in found]  # `solve` spells the ends as typed


FIRST_SOLVE = """
from time import process_time
started = process_time()
from ladders import Rules, load_lexicon, solve
solve(Rules(load_lexicon({name!r})), *{pair!r})
print(f"First solve in a new process, import included, {name}: {{process_time() - started:.2f}} s")
"""
FIRST_PAIRS = {
    "en": ("winter", "summer"),
    "en-GB": ("winter", "summer"),
    "de": ("winter", "sommer"),
    "fr": ("partir", "rester"),
}
MEMORY = """
import resource, sys
from ladders import LEXICONS, Rules, hint, load_lexicon, solve, suggest
def megabytes():
    unit = 1e6 if sys.platform == "darwin" else 1e3
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit
before = megabytes()
for name in LEXICONS:
    for length in (3, 4, 5, 6):
        for puzzle in suggest(Rules(load_lexicon(name)), length, 3, count=10, seed=1):
            for level in ("everyday", "common", "all"):
                rules = Rules(load_lexicon(name), level)
                solve(rules, puzzle.start, puzzle.end, prefer_everyday=True)
                hint(rules, [puzzle.start], puzzle.end)
print(f"Four lexicons, 3 to 6 letters, puzzles, keys and hints: {megabytes() - before:.0f} MB")
"""
CLASS_SET = """
from time import process_time
from ladders import Rules, load_lexicon, suggest
for state in ("in a new process", "again, with another seed"):
    started = process_time()
    suggest(Rules(load_lexicon("en")), 4, 5, count=140, seed=len(state))
    print(f"140 puzzles of 4 letters and par 5, {state}: {process_time() - started:.2f} s")
"""
ONE_RUNG = """
from time import process_time
from timeit import repeat
from ladders import Rules, check_word, load_lexicon
def check():
    check_word(Rules(load_lexicon("en"), avoid=["corm"]), ["cold", "cord", "card"], "ward")
best = min(repeat(check, timer=process_time, number=1000))
print(f"Making the rules and checking one rung: {best * 1000:.0f} microseconds")
"""


def in_new_process(code: str) -> None:
    # Through a shell, or Linux would hand this process's peak memory down to the child.
    launcher = ["sh", "-c", '"$0" -c "$1"; exit $?', sys.executable, code]
    subprocess.run(launcher, check=True, cwd=Path(__file__).parent.parent)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--lexicon", default="en", help="a built-in name or a file")
    parser.add_argument("--level", default="common", choices=LEVELS)
    parser.add_argument("--pairs", type=int, default=300)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--race-only", action="store_true")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT")
    options = parser.parse_args()
    name = options.lexicon if options.lexicon in LEXICONS else Path(options.lexicon)
    rules = Rules(load_lexicon(name), options.level)
    if options.against:
        other = solver_at(options.against, name, options.level)
        compare(rules, other, options.pairs, options.rounds)
        return
    race(rules, options.pairs, options.rounds)
    sys.stdout.flush()
    if not options.race_only:
        for name, pair in FIRST_PAIRS.items():
            in_new_process(FIRST_SOLVE.format(name=name, pair=pair))
        in_new_process(MEMORY)
        in_new_process(CLASS_SET)
        in_new_process(ONE_RUNG)


if __name__ == "__main__":
    main()
