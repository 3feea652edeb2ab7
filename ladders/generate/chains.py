"""Phonics chains: dictated ladders of decodable words, in which a step changes one sound."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property

from ladders.errors import BadInput, Message, Shape, gettext_noop, require_one_of
from ladders.generate.puzzles import Puzzle, puzzle_from
from ladders.generate.walker import ChainLink, Standard, Walker, ends_in_added_s
from ladders.grades import listed_words
from ladders.hints import key_help
from ladders.moves import compare, keeps_silent_letters, silent_boxes
from ladders.nonsense import decodable_nonsense
from ladders.phonics.boxes import is_split, letters_of
from ladders.phonics.grapheme_index import known_graphemes
from ladders.phonics.nonsense import nonsense_rows
from ladders.phonics.readings import Reading, Sounds
from ladders.phonics.registry import phonics_of
from ladders.phonics.system import Phonics
from ladders.rules import Rules
from ladders.search.word_index import shortenings
from ladders.words import MAX_LETTERS, MIN_LETTERS

AIMS = ("first", "vowel", "last")
FOCUS_PERCENT = 60  # of a chain's words hold today's grapheme, or more
_FOCUS_RUN = 3  # words with it in a row, after which one without is welcome


def usual_moves(
    graphemes: Collection[str], lexicon: str = "en", blends: bool | None = None
) -> list[str]:
    """The moves that chains make besides changing a sound, unless a teacher says otherwise."""
    if blends is None:  # the scheme does not say when they are taught
        blends = phonics_of(lexicon).has_blends(graphemes)
    return ["add", "drop"] if blends else []


class PhonicsWalker(Walker):
    """Draws chains of decodable words, each of which can be spelt from its sound alone."""

    standards = (
        Standard(early_only=True, repeats_steps=False, any_start=False),
        Standard(repeats_steps=False, any_start=False),
        Standard(early_only=True, repeats_steps=False),
        Standard(repeats_steps=False),
        Standard(),
    )
    reuse_cost = 2.0

    def __init__(
        self,
        rules: Rules,
        exclude: Iterable[tuple[str, str]] = (),
        aim: str | None = None,
        practise: Iterable[str] = (),
        focus: Iterable[str] = (),
        nonsense: bool = False,
    ) -> None:
        super().__init__(rules, exclude)
        self._phonics, self._aim = rules.phonics, aim
        self._practise = set(practise) & set(rules.graphemes)
        self._focus = {each for each in focus if rules.phonics.name_of(each) in rules.graphemes}
        self._favoured = self._practise or _newest(rules.phonics, rules.graphemes)
        self._taught = set(rules.graphemes)
        self._reading = cache(self._find_reading)
        self._unfit = listed_words(rules.lexicon.language, "not_for_chains")
        made_up = (
            decodable_nonsense(self.rules, nonsense_rows(rules.lexicon.language))
            if nonsense
            else []
        )
        self._nonsense = {self.rules.node(word): word for word in made_up}
        self._heard_near = cache(self._group_by_sound)
        self._is_off_focus = cache(self._lacks_focus)

    # Words

    def admits(self, word: str) -> bool:
        return word not in self._unfit and self._is_plain(word) and not self._comes_later(word)

    def _is_plain(self, word: str) -> bool:
        """Whether this form of a word may be dictated, which a list settles where there is one."""
        if self._phonics.lists_chain_words:
            return word in listed_words(self._phonics.language.code, "for_chains")
        return word.removesuffix("s") not in self._unfit

    def _comes_later(self, word: str) -> bool:
        """Whether it needs a blend or a sound that the lesson has yet to reach."""
        rules, reading = self.rules, self._reading(word)
        if reading is None:
            return False
        is_held_back = any(pair in rules.held_back for pair in reading.pairs)
        return is_held_back or (rules.blends is False and self._phonics.holds_blend(reading.names))

    def word_at(self, node: str) -> str:
        return self._nonsense.get(node) or super().word_at(node)

    def is_early(self, word: str) -> bool:
        return self._is_made_up(word) or (super().is_early(word) and not self._is_padded(word))

    def _is_padded(self, word: str) -> bool:
        """Whether it is another word with an ending, and the ending is not today's lesson."""
        names = self._names(word)
        if not names or names[-1] in self._focus | self._practise:
            return False
        is_plural = self._phonics.adds_s and ends_in_added_s(self.rules, word)
        return is_plural or letters_of(names[-1]) in self._phonics.suffixes

    def stems(self, word: str) -> frozenset[str]:
        if not self._phonics.inflections:
            return super().stems(word)
        stems = map(word.removesuffix, ("", *self._phonics.inflections))
        return frozenset(stem for stem in stems if len(stem) > 2)

    def _is_made_up(self, word: str) -> bool:
        return bool(self._nonsense) and self.rules.node(word) in self._nonsense

    def _find_reading(self, word: str) -> Reading | None:
        """How the word is read with what has been taught."""
        known = self._phonics.readings(word, self.rules.lexicon.name)
        return next((each for each in known if self._taught.issuperset(each.names)), None)

    def _names(self, word: str) -> Sequence[str]:
        """What must have been taught for each of the word's boxes: "ea=e" in head."""
        reading = self._reading(word)
        return reading.names if reading else ()

    def _spoken(self, word: str) -> Sounds:
        reading = self._reading(word)
        return reading.spoken if reading else ()

    def _lacks_focus(self, word: str) -> bool:
        reading = self._reading(word)
        held = (*reading.names, *reading.pairs) if reading else ()
        return bool(self._focus) and self._focus.isdisjoint(held)

    def word_cost(self, word: str) -> float:
        """Higher for a word that is less well known, or has nothing that is to be practised."""
        is_idle = self._is_idle(word)
        return 1.8 * is_idle + 3 * (not self.is_early(word)) + 2.5 * self._is_padded(word)

    def _is_idle(self, word: str) -> bool:
        """Whether it holds nothing of the latest stage, and no focus takes that stage's place."""
        return not self._focus and self._favoured.isdisjoint(self._names(word))

    def is_poor_start(self, link: ChainLink) -> bool:
        if self._practise:  # what was taught last has the fewest words, and is soonest missed
            return max(self._practise, key=self._phonics.graphemes.index) not in self._names(
                link.word
            )
        return self._is_idle(link.word)

    def starts(self, length: int) -> list[ChainLink]:
        """Real words. With a focus, those that hold it or lead onto one that does."""
        words = super().starts(length)
        if self._practise and not self._nonsense:
            openers = self._at_or_beside_practice(length)
            words = [link for link in words if link.node in openers]
        if not self._focus:
            return words
        holding = [link for link in super().starts(length) if not self._is_off_focus(link.word)]
        beside = {node for link in holding for node in self._graph[link.node]}
        return [link for link in words if link.node in beside or not self._is_off_focus(link.word)]

    def _at_or_beside_practice(self, length: int) -> set[str]:
        """No other node can open a chain, and for a rare grapheme nearly all are others."""
        reach = 1 if self.rules.moves else 0
        lengths = range(max(MIN_LETTERS, length - reach), min(MAX_LETTERS, length + reach) + 1)
        return {
            node
            for each in lengths
            for link in Walker.starts(self, each)
            if not self._practise.isdisjoint(self._names(link.word))
            for node in (link.node, *self._graph[link.node])
        }

    # Steps

    def near(self, node: str) -> Iterable[str]:
        if not self._nonsense:
            return super().near(node)
        # The graph knows only real words, but finds those beside any node.
        made_up = {other for shape in _shapes(node) for other in self._by_shape.get(shape, ())}
        return {*super().near(node), *made_up} - {node}

    @cached_property
    def _by_shape(self) -> dict[str, list[str]]:
        nodes = defaultdict(list)
        for node in self._nonsense:
            for shape in _shapes(node):
                nodes[shape].append(node)
        return nodes

    def sounding_near(self, word: str) -> list[str]:
        """Familiar words a step away, the best known first. No two of them sound the same."""
        near = [link.word for link in self._usable(self.near(self.rules.node(word)))]
        near.sort(key=self.word_cost, reverse=True)
        by_sound = {self._spoken(other): other for other in near}
        by_sound.pop(self._spoken(word), None)
        return sorted(by_sound.values(), key=self.word_cost)

    def permits(self, before: ChainLink, after: ChainLink) -> bool:
        if not (self._reading(before.word) and self._reading(after.word)):
            return False
        if not (self._hits_aim(before, after) and self._keeps_spelling(before, after)):
            return False
        if not all(
            self._phonics.has_one_reading(link.word, self.rules.lexicon.name)
            for link in (before, after)
        ):
            return False
        if not (self._is_clear(before, after) and self._can_be_spelt(before, after)):
            return False
        # After "met", a pupil who hears "meet" could as well build "meat".
        rivals = self._heard_near(before.node)[self._spoken(after.word)] - {after.node}
        links = (ChainLink(node, self.word_at(node)) for node in rivals)
        return not any(self._keeps_spelling(before, rival) for rival in links)

    def _is_clear(self, before: ChainLink, after: ChainLink) -> bool:
        is_clear = self._phonics.is_clear_step
        old, new = self._reading(before.word), self._reading(after.word)
        return is_clear is None or old is None or new is None or is_clear(old, new)

    def _can_be_spelt(self, before: ChainLink, after: ChainLink) -> bool:
        """Whether the new box is written as it sounds, or is what the lesson is about."""
        by_ear, at = self._phonics.is_spelt_by_ear, after.place
        old, new = self._reading(before.word), self._reading(after.word)
        if by_ear is None or at is None or old is None or new is None:
            return True
        replaced = old.boxes[at] if len(old.boxes) == len(new.boxes) else ""
        return new.names[at] in self._focus | self._practise or by_ear(new, at, replaced)

    def _keeps_spelling(self, before: ChainLink, after: ChainLink) -> bool:
        """Whether the other sounds keep their letters, or must change: play, plate; sunk, sulk."""
        if not keeps_silent_letters(self.rules, before.word, after.word):
            return False
        made = self.step_between(before.node, after.node)
        respelt = len(made.changed) - (made.place is not None)
        if compare(before.node, after.node, ("add", "drop")).move:
            return not respelt
        swapped = self._swapped(before, after)
        if "nk" in swapped:
            return "k" in swapped and len(swapped) == 3
        has_ending = not self._phonics.suffixes.isdisjoint(map(letters_of, swapped))
        return respelt == 1 and any(map(is_split, swapped)) and not has_ending

    def _group_by_sound(self, node: str) -> dict[Sounds, set[str]]:
        heard = defaultdict(set)
        for other in self.near(node):
            heard[self._spoken(self.word_at(other))].add(other)
        return heard

    def invites_blocked(self, before: str, after: str) -> bool:
        if after not in self._nonsense and before not in self._nonsense:
            return super().invites_blocked(before, after)
        return not key_help(self.rules, [self.word_at(before), self.word_at(after)])[0].safe

    def _hits_aim(self, before: ChainLink, after: ChainLink) -> bool:
        if self._aim is None:
            return True
        if after.move != "change":
            return False
        if self._aim == "vowel":
            return all(map(self._phonics.is_vowel, self._swapped(before, after)))
        silent = silent_boxes(self.rules, after.word)
        heard = [at for at in range(len(after.node)) if at not in silent]
        return after.place == heard[0 if self._aim == "first" else -1]

    def _swapped(self, before: ChainLink, after: ChainLink) -> set[str]:
        """The graphemes that the step takes out and puts in."""
        old, new = Counter(self._names(before.word)), Counter(self._names(after.word))
        return {*(old - new), *(new - old)}

    # Chains

    def may_open(self, start: ChainLink, second: ChainLink) -> bool:
        return not self._practise or bool(self._practise & self._swapped(start, second))

    def may_grow(self, path: Sequence[ChainLink], size: int) -> bool:
        if not self._focus:
            return True
        off_focus = sum(self._is_off_focus(link.word) for link in path)
        return 100 * off_focus <= (100 - FOCUS_PERCENT) * size

    def dullness(self, path: list[ChainLink], link: ChainLink) -> float:
        cost = super().dullness(path, link)
        if self._practise:
            cost -= 2 * len(self._practise & self._swapped(path[-1], link))
            unmet = self._practise.difference(*(self._names(each.word) for each in path))
            cost -= 5 * len(unmet.intersection(self._names(link.word)))
        if self._is_off_focus(link.word):
            run = [not self._is_off_focus(each.word) for each in path[-_FOCUS_RUN:]]
            cost += -1 if sum(run) == _FOCUS_RUN else 1.5
        if link.node in self._nonsense:
            made_up = sum(each.node in self._nonsense for each in path)
            cost += -2.5 if 2 * made_up < len(path) - 1 else 2.5
        return cost


def _newest(phonics: Phonics, graphemes: Collection[str]) -> set[str]:
    """What the latest stage has added; nothing once all is taught, as the last stage is rare.

    A scheme may take a grapheme far ahead of its stage, as UFLI does the a of ball. Which came
    last is then unknown, so the last whole stage counts, with all that is beyond it.
    """
    taught = set(graphemes)
    stages = [set(stage.graphemes) for stage in phonics.stages]
    unfinished = next((stage for stage in stages if not stage <= taught), None)
    if unfinished is None:
        return set()
    *_, earlier, whole = [set[str](), set[str](), *(stage for stage in stages if stage <= taught)]
    return taught - (whole if whole < taught < unfinished else earlier)


def _shapes(node: str) -> Iterator[str]:
    """Two nodes that are a box apart share one of these."""
    yield node
    yield from shortenings(node)


def _taught(rules: Rules, graphemes: Iterable[str]) -> set[str]:
    """Those of the graphemes that have been taught, of which there must be one."""
    phonics, given = rules.phonics, list(graphemes)
    one_sound = [each for each in given if phonics.is_one_of_two_sounds(each)]
    names = known_graphemes((each for each in given if each not in one_sound), phonics)
    wanted = [*one_sound, *names]
    taught = {each for each in wanted if phonics.name_of(each) in rules.graphemes}
    if wanted and not taught:
        template = gettext_noop("“%(word)s” is not among the graphemes that have been taught.")
        raise BadInput(Message(template, {"word": wanted[0]}), "untaught_grapheme", wanted[0])
    return taught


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
    """Chains of decodable words that start with `length` graphemes, a sound apart at each step.

    With an `aim`, every step changes that sound. With graphemes to `practise`, the first step
    swaps one of them in or out, and later steps do where they can. At least 60% of each chain's
    words hold a grapheme of the `focus`, or one sound of it (`ow=oa`). With `nonsense`, up to half
    of them are made up: mark such a chain under `with_nonsense(rules, key)`.
    """
    if not rules.graphemes:
        template = gettext_noop("Choose the graphemes that have been taught.")
        raise BadInput(Message(template), "no_graphemes")
    if nonsense and not rules.phonics.language.has_nonsense:
        template = gettext_noop("There are nonsense words in English only.")
        raise BadInput(Message(template), "no_nonsense")
    if aim is not None:
        require_one_of(aim, AIMS, "unknown_aim")
    practised, todays = _taught(rules, practise), _taught(rules, focus)
    walker = PhonicsWalker(rules, exclude, aim, practised, todays, nonsense)
    return [puzzle_from(key) for key in walker.draw_keys(Shape(length, steps, count), seed)]
