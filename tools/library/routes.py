"""Routes between two words, through words that suit an age band, for a writer to choose from."""

from collections import defaultdict
from functools import cache
from random import Random

from ladders.grades import LEVELS
from ladders.languages import language_of
from ladders.library import library_ladders, library_rules
from ladders.moves import compare
from ladders.rules import MOVES
from ladders.suitability import may_offer
from ladders.word_facts import word_facts
from tools.library.checks import STEPS, USUAL_LEVEL, WORDS_TO_LEARN

LENGTHS = range(3, 8)
BEAM = 150


class RouteFinder:
    def __init__(self, language: str, ages: str) -> None:
        self.costs: dict[str, float] = {}
        self.hard: set[str] = set()
        self._alike: dict[str, set[str]] = defaultdict(set)
        self.neighbours = cache(self._neighbours)
        every = [library_rules(lexicon) for lexicon in language_of(language).lexicons]
        unfit = {word for rules in every for word in word_facts(rules.lexicon).unfit}
        rules, facts = every[0], word_facts(every[0].lexicon)
        for word in (word for size in LENGTHS for word in rules.word_table(size).grades):
            levels = [each.level_of(word) or "all" for each in every]
            level = max(map(LEVELS.index, levels))
            if LEVELS[level] == "all" or word in unfit or not may_offer(rules, word):
                continue
            above = max(0, level - LEVELS.index(USUAL_LEVEL[ages]))
            if above:
                self.hard.add(word)
            is_dull = word in facts.function_words or word in facts.inflected or word[-1] == "s"
            self.costs[word] = 1 + 0.8 * above**2 + 1.5 * (LEVELS[level] == "common") + 2 * is_dull
            for pattern in _patterns(word):
                self._alike[pattern].add(word)
        for ladder in library_ladders(language):  # so that the library does not wear a few paths
            for word in self.costs.keys() & ladder.key:
                self.costs[word] += 0.25

    def _neighbours(self, word: str) -> dict[str, str]:
        near = sorted({other for pattern in _patterns(word) for other in self._alike[pattern]})
        return {other: move for other in near if (move := compare(word, other, MOVES).move)}

    def routes(self, start: str, end: str, count: int = 3) -> list[list[str]]:
        """The cheapest few that share least with each other."""
        left, edge = {end: 0}, [end]
        for word in edge:
            if left[word] < STEPS[-1]:
                new = [other for other in self.neighbours(word) if other not in left]
                left.update(dict.fromkeys(new, left[word] + 1))
                edge += new
        found: list[list[str]] = []
        for seed in range(count):
            used = {word for route in found for word in route}
            if route := self._cheapest(start, end, left, used, Random(seed)):
                found += [route] * (route not in found)
        return found

    def _cheapest(
        self, start: str, end: str, left: dict[str, int], used: set[str], random: Random
    ) -> list[str] | None:
        beam: list[tuple[float, list[str], list[str]]] = [(0, [start], [])]
        done = []
        for steps in range(1, STEPS.stop):
            longer = []
            for cost, path, moves in beam:
                room = WORDS_TO_LEARN - len(self.hard.intersection([*path, end]))
                for word, move in self.neighbours(path[-1]).items():
                    if word == end and steps in STEPS and len({*moves, move}) > 1:
                        done.append((cost - 0.8 * steps, [*path, end]))
                    elif word in (end, *path) or left.get(word, 99) + steps >= STEPS.stop:
                        continue
                    elif word not in self.hard or room > 0:
                        dawdles = sum(word in self.neighbours(earlier) for earlier in path[:-1])
                        price = self.costs[word] + dawdles + (word in used) + 0.4 * (move in moves)
                        price += 0.3 * random.random()
                        longer.append((cost + price, [*path, word], [*moves, move]))
            beam = sorted(longer, key=lambda each: each[0] + left[each[1][-1]])[:BEAM]
        return min(done)[1] if done else None


def _patterns(word: str) -> list[str]:
    """Two words that one move joins have one of these in common."""
    return [word, "".join(sorted(word)), *(word[:at] + word[at + 1 :] for at in range(len(word)))]
