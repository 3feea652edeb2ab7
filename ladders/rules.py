"""The rules of one game: which words count, and what makes two of them the same."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from ladders.errors import require_one_of
from ladders.grades import BLOCKED, LEVEL_BITS, LEVELS, SENSITIVE, WordTable, grading
from ladders.lexicon import Lexicon, either_case, takes_capital
from ladders.phonics.grapheme_index import GraphemeIndex, known_graphemes, names_everything
from ladders.phonics.registry import phonics_of
from ladders.phonics.system import Phonics
from ladders.runs import RUN
from ladders.words import fold, normalize

MOVES = ("add", "drop", "rearrange")
# What `Rules.spelt_boxes` puts in the second of the two boxes that a folded ß, œ or æ fills.
SAME_LETTER = "\N{ZERO WIDTH JOINER}"
_NONE: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Rules:
    """The rules of one game. Cheap to make: no word is read until one is looked up.

    `allowed` words are accepted although blocked, above the level or unknown. No search
    chooses one for that reason, and the avoid-list outranks them.

    `splits` are a teacher's own sound boxes for some words, and `names` are shown with a capital.
    `small` words are shown without one, though they can be nouns (essen). Searches go by none.

    The grapheme "all" stands for all of phonics, which includes adding and dropping a sound
    unless `moves` are given.

    `blends` says whether they have been taught, if that is known. `held_back` names sounds of the
    `graphemes` that have not, such as "ow=oa". Both bear on the words of chains, and on no mark.
    """

    lexicon: Lexicon
    level: str = "all"
    avoid: Collection[str] = ()
    fold_diacritics: bool = True
    allow_blocked: bool = False
    allowed: Collection[str] = ()
    moves: Collection[str] = ()
    graphemes: Collection[str] = ()
    splits: Mapping[str, Sequence[str]] = field(default_factory=dict, hash=False)
    names: Collection[str] = ()
    blends: bool | None = None
    held_back: Collection[str] = ()
    small: Collection[str] = ()

    def __post_init__(self) -> None:
        require_one_of(self.level, LEVELS, "unknown_level")
        for name in ("avoid", "allowed", "moves", "graphemes", "names", "small"):
            if isinstance(getattr(self, name), str):
                raise TypeError(f"{name} takes a collection of strings, not one string")
        moves = tuple(self.moves) or (("add", "drop") if names_everything(self.graphemes) else ())
        for move in moves:
            if move != RUN:  # which goes with spelling ladders, and is not offered as a choice
                require_one_of(move, MOVES, "unknown_move")
        graphemes = known_graphemes(self.graphemes, self.phonics) if self.graphemes else ()
        if graphemes and self.phonics.language.has_accents:  # u and ü are two sounds
            vars(self)["fold_diacritics"] = False
        vars(self).update(
            avoid=frozenset(map(normalize, self.avoid)),
            allowed=frozenset(map(normalize, self.allowed)),
            moves=tuple(move for move in (*MOVES, RUN) if move in moves),
            graphemes=graphemes,
            held_back=frozenset(self.held_back),
            names=frozenset(map(normalize, self.names)),
            small=frozenset(map(normalize, self.small)),
        )

    def identity(self, word: str) -> str:
        """The form in which words are compared: two with one identity are the same word."""
        word = normalize(word)
        if self.fold_diacritics:
            return word if word.isascii() else fold(word)
        if "oe" in word or "ae" in word or "œ" in word or "æ" in word:
            return self.lexicon.with_ligatures(word)
        return word

    key = identity  # its name in release 1.0

    def boxes(self, word: str) -> list[str]:
        """What marking sees in each box: a letter of the identity, or a grapheme."""
        identity = self.identity(word)
        if not self.graphemes:
            return list(identity)
        return list(self.splits.get(identity) or self.grapheme_index().boxes(identity))

    def spelt_boxes(self, word: str) -> list[str]:
        """What a reader sees in each box: this very spelling, whatever marking ignores."""
        word = normalize(word)
        boxes = self._spelt_boxes(word)
        return [boxes[0].capitalize(), *boxes[1:]] if self._has_capital(word) else boxes

    def shown(self, word: str) -> str:
        """The word for a reader: a name or a German noun gets its capital."""
        return word.capitalize() if self._has_capital(word) else word

    def may_be_noun(self, word: str) -> bool:
        """Whether the language could write this word with a capital for being a noun."""
        language = self.lexicon.language
        return takes_capital(word, language) or word in either_case(language)

    def is_name(self, word: str) -> bool:
        """Whether it is one of `names`, and has its capital for another reason than a noun's."""
        return word in self.names and not self.may_be_noun(word)

    def _has_capital(self, word: str) -> bool:
        if word in self.names:
            return True
        return word not in self.small and takes_capital(word, self.lexicon.language)

    def _spelt_boxes(self, word: str) -> list[str]:
        boxes = self.boxes(word)
        if self.graphemes or "".join(boxes) == word:
            return boxes
        if not self.fold_diacritics:
            return _share_out(word, boxes)
        spelt: list[str] = []
        for letter in word:
            if width := len(fold(letter)):
                spelt += [letter, *[SAME_LETTER] * (width - 1)]
            elif spelt:  # an accent that no letter is composed with
                spelt[-1] += letter
        return spelt

    def spelling(self, word: str, meant: Iterable[str] = ()) -> str:
        """The dictionary's spelling, or the word as typed if it has none.

        A word typed without accents may stand for several (cote: côte, côté). It is then spelt
        as in `meant`, the words that the writer is likely to have in mind.
        """
        word, identity = normalize(word), self.identity(word)
        if not self.fold_diacritics:
            return identity
        if word == identity:
            word = next(
                (normalize(other) for other in meant if self.identity(other) == identity), word
            )
        table = self.lexicon.word_table_with(identity, True)
        if word in table.variants or identity not in table.grades:
            return word
        return table.spellings.get(identity, identity)

    def level_of(self, word: str) -> str | None:
        grade = self.grade(self.identity(word))
        return None if grade is None else LEVELS[grade & LEVEL_BITS]

    def is_blocked(self, word: str) -> bool:
        """Whether these rules refuse the word as rude, be it in the lexicon or not."""
        identity = self.identity(word)
        if self.allow_blocked or self.allows(identity):
            return False
        grade = self.grade(identity)
        if grade is None:
            return fold(identity) in grading(self.lexicon.language).blocked_folded
        return bool(grade & BLOCKED)

    def is_sensitive(self, word: str) -> bool:
        """Whether the word is accepted from a child, but never offered to one."""
        return bool((self.grade(self.identity(word)) or 0) & SENSITIVE)

    # The rest serves the engine. A node is a word with one character for each box.

    def grade(self, identity: str) -> int | None:
        return self.lexicon.word_table_with(identity, self.fold_diacritics).grades.get(identity)

    def avoids(self, identity: str) -> bool:
        return bool(self.avoid) and identity in self._identities("avoid")

    def allows(self, identity: str) -> bool:
        return bool(self.allowed) and identity in self._identities("allowed")

    def _identities(self, name: str) -> frozenset[str]:
        """Those of the words in `avoid` or `allowed`, worked out when first needed."""
        slot = f"_{name}_identities"
        found: frozenset[str] | None = vars(self).get(slot)
        if found is None:
            found = vars(self)[slot] = frozenset(map(self.identity, getattr(self, name)))
        return found

    @property
    def phonics(self) -> Phonics:
        return phonics_of(self.lexicon.language)

    def grapheme_index(self) -> GraphemeIndex:
        """The words that the graphemes can decode, whatever their level."""
        return self._grapheme_index

    @cached_property
    def _grapheme_index(self) -> GraphemeIndex:
        return self.lexicon.grapheme_indexes.get(
            (self.graphemes, self.fold_diacritics),
            lambda: GraphemeIndex(self.phonics, self.graphemes, self.lexicon.name, self.grade),
        )

    def node(self, word: str) -> str:
        identity = self.identity(word)
        return self.grapheme_index().node(identity) if self.graphemes else identity

    def avoided_nodes(self) -> frozenset[str]:
        if not self.avoid:
            return _NONE
        if self.graphemes:
            return frozenset(map(self.node, self.avoid))
        return self._identities("avoid")

    def word_table(self, length: int) -> WordTable:
        """The words of so many boxes, by node."""
        if self.graphemes:
            return self.grapheme_index().word_table(length)
        return self.lexicon.word_table(length, self.fold_diacritics)

    def word_at(self, node: str) -> str:
        """The dictionary's spelling of a node."""
        return self.word_table(len(node)).spellings.get(node, node)


def _share_out(word: str, boxes: list[str]) -> list[str]:
    """The word over the boxes of its identity, where only one of the two has a ligature."""
    spelt: list[str] = []
    for box in boxes:
        if spelt and spelt[-1] in ("œ", "æ") and "œ" not in boxes and "æ" not in boxes:
            spelt.append(SAME_LETTER)
        else:
            taken = 2 if box in "œæ" and word[0] != box else 1
            spelt.append(word[:taken])
            word = word[taken:]
    return spelt


def familiar_first(rules: Rules) -> list[Rules]:
    """The rules to search under in turn: common words first, then all that these rules accept.

    Rare words are accepted from a child, but offered only where nothing else leads on.
    """
    return [replace(rules, level="common"), rules] if rules.level == "all" else [rules]
