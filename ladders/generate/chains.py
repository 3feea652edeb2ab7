"""Phonics chains: dictated ladders of decodable words, in which a step changes one sound."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from ladders.errors import BadInput, Message, Shape, gettext_noop, require_one_of
from ladders.generate.puzzles import Puzzle, puzzle_from
from ladders.generate.walker import ChainLink, Walker
from ladders.moves import keeps_sound_rule
from ladders.phonics.english import STAGES, is_vowel, sounds
from ladders.phonics.grapheme_index import known_graphemes
from ladders.rules import Rules

AIMS = ("first", "vowel", "last")
# Model-labelled: innocent on paper, but not when read out alone or next to a neighbour.
_RUDE_WHEN_SPOKEN = frozenset({"dam", "dams", "gang", "hoe", "hoes", "nips"})


class PhonicsWalker(Walker):
    """Draws chains of decodable words, each of which can be spelt from its sound alone."""

    def __init__(
        self,
        rules: Rules,
        exclude: Iterable[tuple[str, str]] = (),
        aim: str | None = None,
        practise: Iterable[str] = (),
    ) -> None:
        super().__init__(rules, exclude)
        self._aim = aim
        self._practise = set(practise) & set(rules.graphemes)
        self._decodable = self.rules.grapheme_index().decodable
        self._heard_near = cache(self._count_sounds_near)
        taught = set(rules.graphemes)
        still_to_learn = (taught.difference(stage.graphemes) for stage in reversed(STAGES))
        self._newest = self._practise or next(filter(None, still_to_learn), set())

    def admits(self, word: str) -> bool:
        return word not in _RUDE_WHEN_SPOKEN

    def word_cost(self, word: str) -> float:
        """Higher for a word without a newly taught grapheme, which is there to be practised."""
        return super().word_cost(word) + 1.2 * self._newest.isdisjoint(self._decodable[word])

    def permits(self, before: ChainLink, after: ChainLink) -> bool:
        is_decodable = before.word in self._decodable and after.word in self._decodable
        if not (is_decodable and self._hits_aim(before, after)):
            return False
        if not keeps_sound_rule(self.rules, before.word, after.word):
            return False
        # After "met", a pupil who hears "meet" could as well build "meat".
        itself = int(after.node in self._graph[before.node])
        return self._heard_near(before.node)[sounds(after.word)] == itself

    def _count_sounds_near(self, node: str) -> Counter[tuple[str, ...] | None]:
        return Counter(sounds(self.rules.word_at(other)) for other in self._graph[node])

    def _hits_aim(self, before: ChainLink, after: ChainLink) -> bool:
        if self._aim is None:
            return True
        if after.move != "change":
            return False
        if self._aim == "vowel":
            return all(map(is_vowel, self._swapped(before, after)))
        return after.place == (0 if self._aim == "first" else len(after.node) - 1)

    def may_open(self, start: ChainLink, second: ChainLink) -> bool:
        return not self._practise or bool(self._practise & self._swapped(start, second))

    def dullness(self, path: list[ChainLink], link: ChainLink) -> float:
        cost = super().dullness(path, link)
        if self._practise:
            cost -= 2 * len(self._practise & self._swapped(path[-1], link))
        return cost

    def _swapped(self, before: ChainLink, after: ChainLink) -> set[str]:
        """The graphemes that the step takes out and puts in."""
        old, new = self._decodable[before.word], self._decodable[after.word]
        if after.move == "change" and after.place is not None:
            return {old[after.place], new[after.place]}
        return set(old) ^ set(new)


def chains(
    rules: Rules,
    length: int,
    steps: int,
    *,
    count: int = 1,
    seed: int | None = None,
    aim: str | None = None,
    practise: Iterable[str] = (),
    exclude: Iterable[tuple[str, str]] = (),
    focus: Iterable[str] = (),
    nonsense: bool = False,
) -> list[Puzzle]:
    """Chains of decodable words of `length` graphemes, in which a step changes one sound.

    With an `aim`, every step changes that sound. With graphemes to `practise`, the first step
    swaps one of them in or out, and later steps do where they can.
    """
    if not rules.graphemes:
        template = gettext_noop("Choose the graphemes that have been taught.")
        raise BadInput(Message(template), "no_graphemes")
    if aim is not None:
        require_one_of(aim, AIMS, "unknown_aim")
    wanted = known_graphemes(practise)
    taught = set(wanted) & set(rules.graphemes)
    if wanted and not taught:
        template = gettext_noop("“%(word)s” is not among the graphemes that have been taught.")
        raise BadInput(Message(template, {"word": wanted[0]}), "untaught_grapheme", wanted[0])
    walker = PhonicsWalker(rules, exclude, aim, {*taught, *known_graphemes(focus)})
    return [puzzle_from(key) for key in walker.draw_keys(Shape(length, steps, count), seed)]
