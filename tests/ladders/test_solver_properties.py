"""The engine against networkx, on a graph built here from the rules as they are worded."""

from itertools import pairwise, permutations, product

import networkx
from hypothesis import given, settings
from hypothesis import strategies as st

from ladders import (
    MOVES,
    NoPuzzle,
    Rules,
    farthest,
    fold,
    hardest,
    hint,
    lexicon_from_words,
    mark,
    solve,
    stats,
    suggest,
)
from ladders.search.word_index import index_for

# Few letters, so that random words are neighbours; some of them spell everyday words.
LETTERS = "atepé"
POOL = ["".join(word) for length in (2, 3) for word in product(LETTERS, repeat=length)]
POOL += ["tape", "peat", "pate", "teat", "tate", "paté"]


@st.composite
def games(draw, with_moves=True):
    random = draw(st.randoms(use_true_random=True))
    words = random.sample(POOL, draw(st.integers(4, 90)))
    return words, Rules(
        lexicon_from_words(words),
        avoid=random.sample(words, draw(st.integers(0, 3))),
        fold_diacritics=draw(st.booleans()),
        allow_blocked=True,
        moves=draw(st.sets(st.sampled_from(MOVES))) if with_moves and draw(st.booleans()) else (),
    )


def is_step(old, new, moves):
    if len(old) == len(new):
        changed = sum(a != b for a, b in zip(old, new, strict=True))
        return changed == 1 or ("rearrange" in moves and sorted(old) == sorted(new))
    longer, shorter, move = (new, old, "add") if len(new) > len(old) else (old, new, "drop")
    return move in moves and any(
        longer[:at] + longer[at + 1 :] == shorter for at in range(len(longer))
    )


def reference(words, rules):
    key = fold if rules.fold_diacritics else str
    nodes = sorted(set(map(key, words)) - set(map(key, rules.avoid)))
    graph = networkx.DiGraph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from(pair for pair in permutations(nodes, 2) if is_step(*pair, rules.moves))
    return graph


def some_pairs(graph, rules):
    pairs = [
        (start, end)
        for start, end in permutations(graph, 2)
        if len(start) == len(end) or ("add" if len(start) < len(end) else "drop") in rules.moves
    ]
    return pairs[:: len(pairs) // 7 + 1]


def keys(rules, ladders):
    return [[rules.identity(word) for word in ladder] for ladder in ladders]


def in_order(paths):
    return sorted(paths, key=lambda path: [(fold(word), word) for word in path])


@settings(max_examples=150)
@given(games(), st.booleans())
def test_the_solver_agrees_with_networkx_and_its_ladders_are_marked_right(game, on_bit_sets):
    words, rules = game
    for length in (2, 3, 4):
        index_for(rules, length).groupable = on_bit_sets
    graph = reference(words, rules)
    for start, end in some_pairs(graph, rules):
        solution = solve(rules, start, end)
        if not networkx.has_path(graph, start, end):
            assert solution.steps is None and solution.reason and solution.explanation
            continue
        paths = in_order(networkx.all_shortest_paths(graph, start, end))
        assert (solution.steps, solution.count) == (len(paths[0]) - 1, len(paths))
        assert keys(rules, solution.ladders) == paths[:50]
        assert solution.detours >= 0
        for ladder in solution.ladders[:3]:
            assert set(ladder) <= set(words)
            verdict = mark(rules, ladder, start=start, end=end)
            assert verdict.valid and verdict.marks == verdict.full_marks


@settings(max_examples=80)
@given(games())
def test_preferring_everyday_words_finds_the_cheapest_ladders(game):
    words, rules = game
    graph = reference(words, rules)
    graph.remove_nodes_from([node for node in graph if rules.is_sensitive(node)])

    def weight(_before, word, _edge):
        return 1001 if rules.level_of(word) in ("early", "everyday") else 4001

    for start, end in some_pairs(graph, rules):
        if networkx.has_path(graph, start, end):
            paths = in_order(networkx.all_shortest_paths(graph, start, end, weight=weight))
            solution = solve(rules, start, end, prefer_everyday=True)
            assert (solution.count, keys(rules, solution.ladders)) == (len(paths), paths[:50])
            assert mark(rules, solution.ladders[0]).valid


@settings(max_examples=60)
@given(games())
def test_following_hints_finishes_a_shortest_ladder(game):
    words, rules = game
    graph = reference(words, rules)
    graph.remove_nodes_from([node for node in graph if rules.is_sensitive(node)])
    for start, end in some_pairs(graph, rules):
        if networkx.has_path(graph, start, end):
            ladder = [start]
            for _ in range(networkx.shortest_path_length(graph, start, end)):
                ladder.append(hint(rules, ladder, end).word)
            assert mark(rules, ladder, start=start, end=end).valid


@settings(max_examples=100)
@given(games(), st.integers(1, 4), st.integers(1, 3))
def test_generated_puzzles_are_right_and_cannot_be_beaten(game, steps, count):
    words, rules = game
    rules = Rules(**{**vars(rules), "allow_blocked": False})
    graph = reference([word for word in words if not rules.is_blocked(word)], rules)
    try:
        puzzles = suggest(rules, 3, steps, count=count, seed=1)
    except NoPuzzle as failure:
        if not (nearest := failure.nearest):
            return
        steps, count = nearest.steps, nearest.count
        puzzles = suggest(rules, nearest.length, steps, count=count, seed=1)
    assert len({frozenset((each.start, each.end)) for each in puzzles}) == count
    for puzzle in puzzles:
        (key,) = keys(rules, [puzzle.key])
        assert all(graph.has_edge(*pair) for pair in pairwise(key))
        assert networkx.shortest_path_length(graph, key[0], key[-1]) == puzzle.par == steps
        assert mark(rules, puzzle.key, start=puzzle.start, end=puzzle.end).valid


@settings(max_examples=60)
@given(games(with_moves=False))
def test_figures_about_a_lexicon_agree_with_networkx(game):
    words, rules = game
    whole = reference(words, rules).to_undirected()
    graph = whole.subgraph(node for node in whole if len(node) == 3)
    found = stats(rules, 3)
    assert (found.words, found.pairs) == (len(graph), graph.number_of_edges())
    assert found.groups == networkx.number_connected_components(graph)
    assert found.aloof == networkx.number_of_isolates(graph)
    for word in list(graph)[:3]:
        steps = networkx.single_source_shortest_path_length(graph, word)
        far = farthest(rules, word)
        assert (far.steps, far.reachable) == (max(steps.values()), len(steps) - 1)

    polite = graph.subgraph(node for node in graph if not rules.is_sensitive(node))
    distances = dict(networkx.all_pairs_shortest_path_length(polite))
    longest = max((max(each.values()) for each in distances.values()), default=0)
    puzzles = hardest(rules, 3, count=3)
    assert (puzzles[0].par if puzzles else 0) == longest
    for puzzle in puzzles:
        assert distances[rules.identity(puzzle.start)][rules.identity(puzzle.end)] == puzzle.par
