"""The word graph. A word's neighbours are worked out when a search first reaches it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, partial
from itertools import count, product

from ladders.errors import BadInput, Message, gettext_noop
from ladders.grades import EARLY
from ladders.moves import compare_sounds
from ladders.phonics.readings import SYLLABLE, Reading, Sounds
from ladders.rules import Rules
from ladders.runs import RUN
from ladders.search.budget import Budget, gave_up
from ladders.search.paths import Links
from ladders.search.word_index import WordIndex, index_for, shortenings, usable_grades

MAX_REARRANGED = 150_000  # words of one length; sorting more into anagrams takes too long
_OPPOSITE = {"add": "drop", "drop": "add", "rearrange": "rearrange"}
# A character for each sound, in the order of meeting. Whole endings have a range of their own.
_SOUND_NUMBERS, _SYLLABLE_NUMBERS = count(0x100), count(0x1000)
_SYLLABLES = re.compile("[\u1000-\u1fff]")
_CHARACTERS: dict[str, str] = {}


class Graph(Links):
    """The legal steps between the words of a level, of every length."""

    def __init__(self, rules: Rules) -> None:
        if RUN in rules.moves:  # nearly every word is a few runs from every other
            template = gettext_noop("Runs of letters are for spelling ladders only.")
            raise BadInput(Message(template), "runs_are_not_searched")
        self.rules = replace(rules, avoid=(), allowed=())
        self.one_way = ("add" in rules.moves) != ("drop" in rules.moves)
        self._indexes: dict[int, WordIndex] = {}

    def index(self, length: int) -> WordIndex:
        if length not in self._indexes:
            made = self._indexes[length] = index_for(self.rules, length)
            self.stride = min(self.stride, 1 + 50_000 // (1 + sum(map(len, made.alphabets))))
        return self._indexes[length]

    def backward(self) -> Links:
        if not self.one_way:
            return self
        return graph_for(replace(self.rules, moves=[_OPPOSITE[move] for move in self.rules.moves]))

    def find(self, node: str) -> tuple[str, ...]:
        moves, same = self.rules.moves, self.index(len(node))
        found = same.changes(node)
        if "add" in moves:
            found.update(self.index(len(node) + 1).additions(node, same))
        if "drop" in moves:
            found.update(self.drops(node))
        if "rearrange" in moves:
            if len(same.nodes) > MAX_REARRANGED:
                raise gave_up()
            found.update(same.anagrams(node))
        found.discard(node)
        return tuple(found)

    def drops(self, node: str) -> Iterable[str]:
        return filter(None, map(self.index(len(node) - 1).nodes.get, shortenings(node)))


class _Sounds(Graph):
    """The same steps between strings that have a character for each sound."""

    def __init__(self, rules: Rules, strings: Iterable[str]) -> None:
        super().__init__(rules)
        self._by_length: dict[int, dict[str, int]] = defaultdict(dict)
        for string in strings:
            self._by_length[len(string)][string] = EARLY

    def index(self, length: int) -> WordIndex:
        if length not in self._indexes:
            self._indexes[length] = WordIndex(self.rules, self._by_length[length], length)
        return self._indexes[length]


class SoundGraph(Graph):
    """The steps that `compare_sounds` allows. Its nodes are words in boxes, as elsewhere."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._graphemes = rules.grapheme_index()
        # For each string its nodes, each with a reading and the string of its single sounds.
        self._said: dict[str, list[tuple[str, Reading, str]]] = defaultdict(list)
        usable = usable_grades(rules)
        for table in self._graphemes.tables.values():
            for node, word in table.spellings.items():
                if table.grades[node] in usable:
                    for reading in self._graphemes.readings(word):
                        strings = _strings(reading.heard)
                        for string in strings:
                            self._said[string].append((node, reading, strings[0]))
        self._sounds = _Sounds(rules, self._said)

    def find(self, node: str) -> tuple[str, ...]:
        readings = self._graphemes.readings(self._graphemes.word_of(node))
        if not readings:
            return super().find(node)
        found: set[str] = set()
        for reading in readings:
            own = _strings(reading.heard)
            for string in own:
                syllables = _SYLLABLES.findall(string)
                for near in self._sounds.find(string):
                    # One edit is a step for sure, unless a whole ending comes or goes.
                    is_sure = _SYLLABLES.findall(near) == syllables
                    found.update(
                        other
                        for other, its, spoken in self._said[near]
                        if spoken != own[0]
                        and (is_sure or compare_sounds(reading, its, self.rules.moves).move)
                    )
        return tuple(found - {node})

    def drops(self, node: str) -> Iterable[str]:
        return [other for other in self[node] if len(other) < len(node)]


@cache
def _strings(heard: tuple[tuple[Sounds, ...], ...]) -> list[str]:
    """Each way to count a reading's sounds, with a character for each sound."""
    return list(map("".join, product(*map(_box_strings, heard))))


@cache
def _box_strings(ways: tuple[Sounds, ...]) -> list[str]:
    return ["".join(map(_character, way)) for way in ways]


def _character(sound: str) -> str:
    if sound not in _CHARACTERS:
        numbers = _SYLLABLE_NUMBERS if sound.startswith(SYLLABLE) else _SOUND_NUMBERS
        _CHARACTERS.setdefault(sound, chr(next(numbers)))  # of two threads, the first wins
    return _CHARACTERS[sound]


def graph_for(rules: Rules) -> Graph:
    settings = (
        rules.level,
        rules.fold_diacritics,
        rules.allow_blocked,
        rules.moves,
        rules.graphemes,
    )
    graph: Graph | None = rules.lexicon.graphs.peek(settings)
    if graph is None:
        make = SoundGraph if rules.graphemes else Graph
        graph = rules.lexicon.graphs.get(settings, partial(make, rules))
    return graph


def search_budget(rules: Rules) -> Budget:
    """The time for one question. Reading the words' sounds, once, is not taken out of it."""
    if rules.graphemes:
        graph_for(rules)
    return Budget()
