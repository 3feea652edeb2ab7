"""The phonics of each language."""

from ladders.errors import BadInput, Message, gettext_noop
from ladders.languages import language_of
from ladders.phonics.english import ENGLISH_PHONICS
from ladders.phonics.french import FRENCH_PHONICS
from ladders.phonics.german import GERMAN_PHONICS
from ladders.phonics.system import Phonics

ALL_PHONICS = {
    each.language.code: each for each in (ENGLISH_PHONICS, GERMAN_PHONICS, FRENCH_PHONICS)
}
# For a field that takes those of any language. Each language's own are checked later.
ALL_GRAPHEMES = tuple(dict.fromkeys(g for each in ALL_PHONICS.values() for g in each.graphemes))
ALL_STAGES = tuple(stage for each in ALL_PHONICS.values() for stage in each.stages)


def phonics_of(name: str) -> Phonics:
    """Of the language with this code, or of the built-in lexicon with this name."""
    if phonics := ALL_PHONICS.get(language_of(name).code):
        return phonics
    template = gettext_noop("Laddergram knows no graphemes of this language.")
    raise BadInput(Message(template), "graphemes_need_english")
