"""Chooses the rungs of spelling ladders: a start for each word, then joins, then further rungs."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice, pairwise, permutations
from random import Random
from statistics import fmean

from ladders.generate.clues import avoided_in, clue_for, function_words, gives_away
from ladders.generate.spelling_lists import listed_words
from ladders.generate.spelling_steps import kinship_cost, practice_cost, word_parts
from ladders.generate.spelling_words import RunIndex, familiar_index, ungraded_near
from ladders.grades import COMMON, EARLY, EVERYDAY
from ladders.hints import is_risky
from ladders.languages import language_of
from ladders.rules import Rules
from ladders.runs import shared_ends
from ladders.suitability import may_offer
from ladders.word_facts import word_facts
from ladders.words import fold

Key = tuple[str, ...]  # of identities

# The highest costs at which a step is still worth a rung.
_WORTH_JOINING = 2.2
_WORTH_BRIDGING = 1.6
_WORTH_ADDING = 1.45
_RUNG = 0.25  # what one more is worth
_JOIN = 0.9  # what it is worth to have two spelling words in one ladder
_STARTS_TRIED = 3
_CHANCE = 0.4  # how far the seed may outweigh a better step
_SEEN_BEFORE = 2.0


class Planner:
    """Makes keys for a teacher's `words`, none of which is ever a start or a mere link."""

    def __init__(self, rules: Rules, words: Iterable[str], steps: int, seed: int | None) -> None:
        self._rules = rules
        self._spellings = {rules.identity(word): rules.spelling(word) for word in words}
        self._steps = steps
        self._salt = Random(seed).random()
        self._language = language_of(rules.lexicon.language)
        self._parts = word_parts(self._language.code)
        self._her_index = RunIndex(self._spellings)
        # The other words should be no harder than hers.
        self._usual_length = fmean(map(len, self._spellings or [""]))
        self._share_early = fmean(rules.grade(word) == EARLY for word in self._spellings or [""])
        self._seen: set[str] = set()
        self._near = cache(self._find_near)
        self._starts = cache(self._find_starts)
        self._word_cost = cache(self._find_word_cost)
        self._step_cost = cache(self._find_step_cost)
        self._tricky = cache(self._find_tricky)
        self.clue = cache(self._find_clue)

    def spelling(self, word: str) -> str:
        return self._spellings.get(word) or self._rules.spelling(word)

    def keys(self, answers: list[str]) -> list[Key]:
        """Keys that hold as many of these words as can be, each once, in about their order."""
        keys = [key for word in answers if (key := self._started((word,)))]
        started = {key[1] for key in keys}
        self._adopt(keys, [word for word in answers if word not in started])
        self._join(keys)
        keys.sort(key=lambda key: min(answers.index(word) for word in key if word in answers))
        self._seen = {word for key in keys for word in key[1:]}
        return [self._finished(key[1:]) or key for key in keys]

    def another(self, key: Key, seen: Iterable[str]) -> Key | None:
        """A key with the same spelling words, and if it can be with no word that is `seen`."""
        self._seen = set(seen)
        places = [at for at, word in enumerate(key) if at and word in self._spellings]
        if not places or any(self._rules.avoids(key[at]) for at in places):
            return None
        core = key[places[0] : places[-1] + 1]
        for at, word in enumerate(core):
            if word not in self._spellings:
                links = self._links(core[at - 1], core[at + 1])
                options = ((*core[:at], link, *core[at + 1 :]) for _cost, link in links)
                if not (relinked := next((o for o in options if len(set(o)) == len(o)), None)):
                    return None
                core = relinked
        return self._finished(core)

    def _started(self, answers: Key) -> Key | None:
        """The answers after their best start."""
        return next(self._openings(answers), None)

    def _openings(self, answers: Key) -> Iterator[Key]:
        """The sound keys that put a start before the answers, the best first."""
        keys = [(start, *answers) for start in self._starts(answers[0])]
        return filter(self._is_sound, sorted(keys, key=self._opening_cost))

    def _opening_cost(self, key: Key) -> float:
        return self._cost(key[0], key[1]) + self._shown(key[:3])

    def _find_starts(self, word: str) -> list[str]:
        starts = self._near(word)
        if not self._rules.lexicon.built_in:
            return starts
        if self.spelling(word) in listed_words(self._language):
            return list(filter(self.clue, starts))  # good ones have been given clues
        if all(self._step_cost(start, word) > _WORTH_JOINING for start in starts):
            ungraded = ungraded_near(self._rules, word) - self._spellings.keys()
            return starts + sorted(other for other in ungraded if may_offer(self._rules, other))
        return starts

    def _adopt(self, keys: list[Key], orphans: list[str]) -> None:
        """Put each word that has no start of its own after another spelling word."""
        for word in orphans:
            related = self._her_index.near(word)
            options = [
                (self._cost(key[-1], word), at)
                for at, key in enumerate(keys)
                if key[-1] in related
                and self._is_sound((*key, word))
                and not self._hands_over((*key[1:], word))
            ]
            if options:
                keys[min(options)[1]] += (word,)

    def _join(self, keys: list[Key]) -> None:
        """Make one ladder of two where their spelling words are related, the closest first."""
        for _cost, last, link, first in sorted(self._joins(keys)):
            upper = next((key for key in keys if key[-1] == last), None)
            lower = next((key for key in keys if key[1] == first), None)
            if upper and lower and upper != lower and self._seen.isdisjoint(link):
                answers = (*upper[1:], *link, *lower[1:])
                fits = len(answers) <= self._steps and not self._hands_over(answers)
                joined = self._started(answers) if fits else None
                if joined and not self._shown(joined):
                    keys[keys.index(upper)] = joined
                    keys.remove(lower)
                    self._seen.update(link)

    def _joins(self, keys: list[Key]) -> Iterator[tuple[float, str, Key, str]]:
        """Each as its cost, the end of one key, any word between, and the other's first answer."""
        related = {key[-1]: self._her_index.near(key[-1]) for key in keys}
        for upper, lower in permutations(keys, 2):
            last, first = upper[-1], lower[1]
            bearable = self._opening_cost(lower) + _JOIN  # music, musician beats any join
            if first in related[last]:
                if (cost := self._cost(last, first)) <= min(_WORTH_JOINING, bearable):
                    yield cost, last, (), first
            elif self._steps > 2:
                for cost, link in self._links(last, first)[:2]:
                    if cost <= min(_WORTH_BRIDGING, bearable):
                        yield _WORTH_JOINING + cost, last, (link,), first

    def _links(self, before: str, after: str) -> list[tuple[float, str]]:
        """The words that may be asked for between these two, with the cost of the worse step."""
        between = (
            word
            for word in set(self._near(before)).intersection(self._near(after))
            if self._may_ask(word)
            and self._may_follow(before, word)
            and self._may_follow(word, after)
        )
        return sorted((max(self._cost(before, w), self._cost(w, after)), w) for w in between)

    def _finished(self, answers: Key) -> Key | None:
        """The best whole key for these answers. A start that allows more rungs gains by it."""
        openings = islice(self._openings(answers), _STARTS_TRIED)
        options = [(self._opening_cost(key), self._lengthened(key)) for key in openings]
        if not options:
            return None
        _cost, key = min(options, key=lambda option: option[0] - _RUNG * len(option[1]))
        self._seen.update(key)
        return key

    def _lengthened(self, key: Key) -> Key:
        """The key with further rungs above or below, for as long as they teach something."""
        while len(key) <= self._steps:
            options = [(self._cost(key[-1], word), (*key, word)) for word in self._asked(key[-1])]
            if self._may_ask(key[0]) and self._cost(key[0], key[1]) <= _WORTH_JOINING:
                options += [(self._cost(w, key[0]), (w, *key)) for w in self._asked(key[0])]
            worthy = (longer for cost, longer in sorted(options) if cost <= _WORTH_ADDING)
            if not (longer := next(filter(self._is_flawless, worthy), None)):
                break
            key = longer
        return key

    def _asked(self, word: str) -> Iterator[str]:
        return filter(self._may_ask, self._near(word))

    def _may_ask(self, word: str) -> bool:
        """Whether a word that is not hers may be an answer. A start need only be read."""
        if not self._rules.lexicon.built_in:
            return True
        hardest = EARLY if self._rules.level == "early" else EVERYDAY
        is_clued = bool(self.clue(word)) or not self._language.has_clues
        return is_clued and self._rules.grade(word) in (EARLY, hardest)

    def _is_sound(self, key: Key) -> bool:
        """Whether each rung leaves more than a plural s to write, and invites no blocked word."""
        return (
            len(set(key)) == len(key) <= self._steps + 1
            and not self._start_gives_away(key)
            and all(self._may_follow(before, after) for before, after in pairwise(key))
        )

    def _start_gives_away(self, key: Key) -> bool:
        """Whether the printed start holds an answer of this ladder, or any word of hers."""
        return any(word in key[0] for word in (*key[1:], *self._spellings) if len(word) > 2)

    def _may_follow(self, before: str, after: str) -> bool:
        is_form = fold(before) != fold(after) and self._parts.are_forms(fold(before), fold(after))
        is_respelling = self.clue(after) and self.clue(after) == self.clue(before)  # gray, grey
        return (
            len(shared_ends(before, after).places(after)) >= (2 if is_form else 1)
            and not is_respelling
            and not is_risky(self._rules, before, after)
        )

    def _is_flawless(self, key: Key) -> bool:
        """Whether a sound key also gives no answer away, and holds no word in two forms."""
        forms = ((fold(a), fold(b)) for a, b in permutations(key, 2) if a not in self._spellings)
        return (
            self._is_sound(key)
            and not self._shown(key)
            and not self._hands_over(key[1:])
            and not any(self._parts.are_forms(*pair) for pair in forms)
        )

    def _hands_over(self, answers: Key) -> bool:
        """Whether one answer stands whole in another, or in its clue."""
        return any(
            (len(one) > 2 and one in other)
            or (len(one) > 3 and gives_away(self.clue(other), one, self._language.code))
            for one, other in permutations(answers, 2)
        )

    def _shown(self, key: Key) -> int:
        """How many spelling words have all their missing letters kept on the rung below."""
        return sum(
            set(shared_ends(before, word).places(word)).isdisjoint(
                shared_ends(word, after).places(word)
            )
            for before, word, after in zip(key, key[1:], key[2:], strict=False)
            if word in self._spellings
        )

    def _cost(self, before: str, after: str) -> float:
        seen = sum(word in self._seen for word in (before, after) if word not in self._spellings)
        return self._step_cost(before, after) + _SEEN_BEFORE * seen

    def _find_step_cost(self, before: str, after: str) -> float:
        run = shared_ends(before, after)
        cost = kinship_cost(self._parts, before, after, run)
        if after in self._spellings:
            cost += practice_cost(after, run, self._tricky(after))
        return cost + self._word_cost(before) + self._word_cost(after)

    def _find_word_cost(self, word: str) -> float:
        if word in self._spellings:
            return 0
        grade = self._rules.grade(word)
        return (
            _CHANCE * (Random(f"{self._salt} {word}").random() - 0.5)
            + (-0.2 if grade == EARLY else 0.8 if grade == COMMON else 0.9 * self._share_early)
            + 0.2 * max(0, len(word) - self._usual_length - 1)
            + 0.2 * (self._language.has_clues and not self.clue(word))
            + 0.8 * (self.spelling(word) in function_words(self._language.code))
            + 0.7 * self._is_inflected(word)
            + 2.5 * any(len(hers) > 3 and hers in word for hers in self._spellings)
        )

    def _is_inflected(self, word: str) -> bool:
        """Whether it is only a form of a familiar word. Keller and liegen merely look so."""
        if word.endswith(self._parts.weak_endings) and self.clue(word):
            return False
        stems = self._parts.stems(fold(word)) - {fold(word)}
        return any(
            len(stem) <= len(word) and self._rules.grade(stem) in (EARLY, EVERYDAY)
            for stem in stems
        )

    def _find_tricky(self, word: str) -> set[int]:
        spelt = self.spelling(word)
        return self._parts.tricky_places(spelt if len(spelt) == len(word) else word)

    def _find_near(self, word: str) -> list[str]:
        """The familiar words, other than hers, that are one run away."""
        rules = self._rules
        fit = (EARLY, EVERYDAY) if rules.lexicon.built_in else (EARLY, EVERYDAY, COMMON)
        near = familiar_index(rules).near(word) - self._spellings.keys() - rules.avoided_nodes()
        near -= word_facts(rules.lexicon).foreign
        return sorted(other for other in near if rules.grade(other) in fit)

    def _find_clue(self, word: str) -> str:
        clue = clue_for(self.spelling(word), self._language.code) or ""
        return "" if avoided_in(self._rules, clue) else clue
