"""What a step of a spelling ladder teaches, as a cost: the lower, the better."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache

from ladders.languages import language_of
from ladders.runs import Run
from ladders.words import fold

_SHORTEST_ROOT = 3


@dataclass(frozen=True)
class WordParts:
    """A language's word_parts.toml. Its affixes, like the words put to it, have no accents."""

    graded_up_to: int
    capitalises_nouns: bool
    prefixes: frozenset[str]
    suffixes: frozenset[str]
    inflections: frozenset[str]
    inflecting_cost: float
    swallowed: tuple[str, ...]
    undoubles: bool
    weak_endings: tuple[str, ...]
    mute_endings: tuple[str, ...]
    digraphs: frozenset[str]
    vowels: str
    tricky: re.Pattern[str]
    exceptions: tuple[tuple[re.Pattern[str], frozenset[str]], ...]

    def tricky_places(self, word: str) -> set[int]:
        """The letters that pupils are likely to get wrong."""
        return {at for found in self.tricky.finditer(word) for at in range(*found.span())}

    def are_forms(self, one: str, other: str) -> bool:
        """Whether the two are forms of one word, as bakes and baking are."""
        return not self.stems(one).isdisjoint(self.stems(other))

    def stems(self, word: str) -> set[str]:
        """The word, and whatever it could be a form of."""
        return {word} | self._roots(word, self.inflections)

    def share_root(self, one: str, other: str) -> bool:
        """Whether the two differ by a prefix or a suffix: act and action, increase and decrease."""
        ours, theirs = ({word} | self._roots(word, self.suffixes) for word in (one, other))
        if one in theirs or other in ours or any(len(root) > 4 for root in ours & theirs):
            return True
        ours, theirs = (
            {word[at:] for at in range(len(word) - 3) if not at or word[:at] in self.prefixes}
            for word in (one, other)
        )
        return not ours.isdisjoint(theirs)

    def rhyme(self, word: str, kept: int) -> int:
        """How many of the letters kept at the word's end relate it to another.

        An ending such as -ing is shared by thousands of words, and relates none of them. A weak
        one counts if the vowel before it is kept too: Keller rhymes with Teller, but not Füller.
        """
        if weak := max((len(each) for each in self.weak_endings if word.endswith(each)), default=0):
            stressed = word[len(word) - kept : -weak]
            return len(stressed) if set(stressed).isdisjoint(self.vowels) else kept
        ending = max((len(each) for each in self.inflections if word.endswith(each)), default=0)
        return kept - min(kept, ending if ending > 1 else 0)

    def has_only_a_mute_vowel(self, tail: str) -> bool:
        """Whether these last letters make no syllable, as the re of French chèvre and chambre."""
        said = (tail.removesuffix(mute) for mute in self.mute_endings if tail.endswith(mute))
        return any(set(letters).isdisjoint(self.vowels) for letters in said)

    def sound_unlike(self, one: str, other: str) -> bool:
        """Whether letters that both have are said otherwise in just one: fille and ville."""
        return any(
            letters.search(one) and letters.search(other) and (one in words) != (other in words)
            for letters, words in self.exceptions
        )

    def parts_a_sound(self, word: str, at: int) -> bool:
        """Whether a cut before this letter falls between two that belong together."""
        if not 0 < at < len(word):
            return False
        pair = word[at - 1 : at + 1]
        return pair in self.digraphs or (pair[0] in self.vowels and pair[1] in self.vowels)

    def _roots(self, word: str, endings: frozenset[str]) -> set[str]:
        """What may be left without an ending, which can double a letter or swallow some."""
        roots = set()
        for at in range(max(_SHORTEST_ROOT, len(word) - 5), len(word)):
            if word[at:] in endings:
                root = word[:at]
                roots.add(root)
                if self.undoubles and root[-1] == root[-2]:
                    roots.add(root[:-1])
                if word[at] in "aeiouy":
                    roots.update(root + letters for letters in self.swallowed)
        return roots


@cache
def word_parts(language: str) -> WordParts:
    record = language_of(language)
    data = tomllib.loads((record.folder / "word_parts.toml").read_text(encoding="utf-8"))
    everywhere = [r"(.)\1", f"[{record.vowels}]{{2,}}", "[^a-z]"]
    return WordParts(
        graded_up_to=data["graded_up_to"],
        capitalises_nouns=data["capitalises_nouns"],
        prefixes=frozenset(fold(data["prefixes"]).split()),
        suffixes=frozenset(fold(data["suffixes"]).split()),
        inflections=frozenset(fold(data["inflections"]).split()),
        inflecting_cost=data["inflecting_cost"],
        swallowed=tuple(data["swallowed"].split()),
        weak_endings=tuple(data["weak_endings"].split()),
        mute_endings=tuple(data.get("mute_endings", "").split()),
        undoubles=data["forms"]["undoubles"],
        digraphs=frozenset(fold(data["digraphs"]).split()),
        vowels=record.vowels,
        tricky=re.compile("|".join(everywhere + data["tricky"].split())),
        exceptions=tuple(
            (re.compile(letters), frozenset(fold(words).split()))
            for letters, words in data.get("exceptions", {}).items()
        ),
    )


def kinship_cost(parts: WordParts, before: str, after: str, run: Run) -> float:
    """About 0 for a shared root, 1 for a shared pattern, and 3 for letters shared by chance."""
    kept = run.head + run.tail
    cost = 2 * (1 - kept / max(len(before), len(after)))
    old, new = fold(before), fold(after)
    if before == new:  # Apfel shows why Äpfel has no e
        return cost - 0.3
    if parts.are_forms(old, new):  # equipped shows a rule, but going back to equip shows none
        return cost + (parts.inflecting_cost if len(before) < len(after) else 2.5)
    if parts.sound_unlike(old, new):
        return cost + 3
    if parts.share_root(old, new):
        return cost - 0.3
    rhyme = parts.rhyme(new, run.tail)
    if not run.head:
        is_rime = new[-run.tail] in parts.vowels  # the "ought" of thought, not its "ght"
        cost += max(0, 0.5 * (4 - rhyme)) + (0 if is_rime or rhyme > 3 else 0.4)
    elif not run.tail:
        cost += 0.5 + max(0, 0.5 * (4 - run.head))
    else:
        cost += 0.7 + max(0, 0.4 * (4 - max(run.head, rhyme)))
    if run.head < _SHORTEST_ROOT and parts.has_only_a_mute_vowel(new[len(new) - run.tail :]):
        cost += 0.9
    cuts = ((word, at) for word in (before, after) for at in {run.head, len(word) - run.tail})
    return cost + 0.4 * sum(parts.parts_a_sound(word, at) for word, at in cuts)


def practice_cost(word: str, run: Run, tricky: set[int]) -> float:
    """How little of a spelling word, and of its tricky places, the step leaves to be written."""
    written = run.places(word)
    return 0.4 * (len(written) == 1) + 0.7 * (bool(tricky) and tricky.isdisjoint(written))
