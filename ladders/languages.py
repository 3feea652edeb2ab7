"""The languages that the game is played in: one record each. See docs/languages.md."""

from dataclasses import dataclass
from pathlib import Path
from string import ascii_lowercase

from ladders.errors import require_one_of

DATA = Path(__file__).parent / "data"


@dataclass(frozen=True, kw_only=True)
class Language:
    """What the engine knows of a language. No field has a default, so none can be forgotten."""

    code: str
    lexicons: tuple[str, ...]  # folders of data/lexicons/; the first is named after the code
    accented_letters: str  # those that its alphabet has besides a to z
    vowels: str  # without accents
    capitalises_nouns: bool  # if so, its lexicon lists them with their capital
    beginners_letters: int  # the least length with words enough for beginners' ladders
    has_clues: bool
    has_phonics: bool
    has_nonsense: bool  # screened made-up words for phonics chains
    has_spelling_lists: bool
    has_classics: bool  # whether Lewis Carroll's pairs are words of it

    @property
    def alphabet(self) -> str:
        return ascii_lowercase + self.accented_letters

    @property
    def has_accents(self) -> bool:
        """If so, spelling them is part of the lesson, and assignments keep them by default."""
        return bool(self.accented_letters)

    @property
    def folder(self) -> Path:
        """Where its graded words, clues and sounds are."""
        return DATA / self.code


ENGLISH = Language(
    code="en",
    lexicons=("en", "en-GB"),
    accented_letters="",
    vowels="aeiou",
    capitalises_nouns=False,
    beginners_letters=3,
    has_clues=True,
    has_phonics=True,
    has_nonsense=True,
    has_spelling_lists=True,
    has_classics=True,
)
GERMAN = Language(
    code="de",
    lexicons=("de",),
    accented_letters="äöüß",
    vowels="aeiou",
    capitalises_nouns=True,
    beginners_letters=4,
    has_clues=True,
    has_phonics=True,
    has_nonsense=False,
    has_spelling_lists=True,
    has_classics=False,
)
FRENCH = Language(
    code="fr",
    lexicons=("fr",),
    accented_letters="àâæçéèêëîïôœùûüÿ",
    vowels="aeiouy",
    capitalises_nouns=False,
    beginners_letters=4,
    has_clues=True,
    has_phonics=True,
    has_nonsense=False,
    has_spelling_lists=True,
    has_classics=False,
)
ALL_LANGUAGES = (ENGLISH, GERMAN, FRENCH)

_BY_LEXICON = {name: language for language in ALL_LANGUAGES for name in language.lexicons}
LANGUAGES = tuple(language.code for language in ALL_LANGUAGES)
LEXICONS = tuple(_BY_LEXICON)


def language_of(name: str) -> Language:
    """The language with this code, or that of the built-in lexicon with this name."""
    require_one_of(name, LEXICONS, "unknown_language")
    return _BY_LEXICON[name]
