"""The rules of one game: which words count, and what makes two of them the same."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from ladders.errors import BadInput, Message, gettext_noop, require_one_of
from ladders.grades import BLOCKED, LEVEL_BITS, LEVELS, SENSITIVE, grading
from ladders.languages import language_of
from ladders.lexicon import Lexicon, Shelf
from ladders.phonics.grapheme_index import Sounds, known_graphemes, sounds_for
from ladders.words import fold, normalize

MOVES = ("add", "drop", "rearrange")
# What `Rules.spelt_boxes` puts in the second of the two boxes that a folded ß, œ or æ fills.
SAME_LETTER = "\N{ZERO WIDTH JOINER}"
_NONE: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Rules:
    """Cheap to make: no word is read until one is looked up.

    `allowed` words are accepted although blocked, above the level or unknown. No search
    chooses one for that reason, and the avoid-list outranks them.
    """

    lexicon: Lexicon
    level: str = "all"
    avoid: Collection[str] = ()
    fold_diacritics: bool = True
    allow_blocked: bool = False
    allowed: Collection[str] = ()
    moves: Collection[str] = ()
    graphemes: Collection[str] = ()

    def __post_init__(self) -> None:
        require_one_of(self.level, LEVELS, "unknown_level")
        for name in ("avoid", "allowed", "moves", "graphemes"):
            if isinstance(getattr(self, name), str):
                raise TypeError(f"{name} takes a collection of strings, not one string")
        moves = tuple(self.moves)
        for move in moves:
            require_one_of(move, MOVES, "unknown_move")
        graphemes = known_graphemes(self.graphemes) if self.graphemes else ()
        if graphemes and not language_of(self.lexicon.language).has_phonics:
            template = gettext_noop("Graphemes work with English words only.")
            raise BadInput(Message(template), "graphemes_need_english")
        vars(self).update(
            avoid=frozenset(map(normalize, self.avoid)),
            allowed=frozenset(map(normalize, self.allowed)),
            moves=tuple(move for move in MOVES if move in moves),
            graphemes=graphemes,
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
        """What marking sees in each box: a letter of the key, or a grapheme."""
        key = self.identity(word)
        return self.sounds().boxes(key) if self.graphemes else list(key)

    def spelt_boxes(self, word: str) -> list[str]:
        """What a reader sees in each box: this very spelling, whatever marking ignores."""
        word, boxes = normalize(word), self.boxes(word)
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
        word, key = normalize(word), self.identity(word)
        if not self.fold_diacritics:
            return key
        if word == key:
            word = next((normalize(other) for other in meant if self.identity(other) == key), word)
        shelf = self.lexicon.shelf_with(key, True)
        if word in shelf.variants or key not in shelf.grades:
            return word
        return shelf.spellings.get(key, key)

    def level_of(self, word: str) -> str | None:
        grade = self.grade(self.identity(word))
        return None if grade is None else LEVELS[grade & LEVEL_BITS]

    def is_blocked(self, word: str) -> bool:
        """Whether these rules refuse the word as rude, be it in the lexicon or not."""
        key = self.identity(word)
        if self.allow_blocked or self.allows(key):
            return False
        grade = self.grade(key)
        if grade is None:
            return fold(key) in grading(self.lexicon.language).blocked_folded
        return bool(grade & BLOCKED)

    def is_sensitive(self, word: str) -> bool:
        """Whether the word is accepted from a child, but never offered to one."""
        return bool((self.grade(self.identity(word)) or 0) & SENSITIVE)

    # The rest serves the engine. A node is a word with one character for each box.

    def grade(self, key: str) -> int | None:
        return self.lexicon.shelf_with(key, self.fold_diacritics).grades.get(key)

    def avoids(self, key: str) -> bool:
        return bool(self.avoid) and key in self._keys("avoid")

    def allows(self, key: str) -> bool:
        return bool(self.allowed) and key in self._keys("allowed")

    def _keys(self, name: str) -> frozenset[str]:
        keys: frozenset[str] | None = vars(self).get(f"_{name}_keys")
        if keys is None:
            keys = vars(self)[f"_{name}_keys"] = frozenset(map(self.identity, getattr(self, name)))
        return keys

    def sounds(self) -> Sounds:
        return sounds_for(self)

    def node(self, word: str) -> str:
        key = self.identity(word)
        return self.sounds().node(key) if self.graphemes else key

    def avoided_nodes(self) -> frozenset[str]:
        if not self.avoid:
            return _NONE
        return frozenset(map(self.node, self.avoid)) if self.graphemes else self._keys("avoid")

    def shelf(self, length: int) -> Shelf:
        """The words of so many boxes, by node."""
        if self.graphemes:
            return self.sounds().shelf(length)
        return self.lexicon.shelf(length, self.fold_diacritics)

    def word_at(self, node: str) -> str:
        return self.shelf(len(node)).spellings.get(node, node)


def _share_out(word: str, boxes: list[str]) -> list[str]:
    """The word over the boxes of its key, where one has a ligature and the other two letters."""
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
    """Rare words are accepted from a child, but offered only where nothing else leads on."""
    return [replace(rules, level="common"), rules] if rules.level == "all" else [rules]
