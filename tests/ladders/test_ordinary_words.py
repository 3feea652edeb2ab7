"""Ordinary words are accepted as answers, and what came in beside them is not."""

import pytest

from ladders import Rules, load_lexicon
from tools.wordlists.frequency import read_entries
from tools.wordlists.refused import refused

# A sample of each kind of gap in the sources. Most were found with tools/wordlists/refused.py.
ENGLISH = """
    leant loch annexe intro admin max carb tech bio stat koi noob emoji kale gonna gameplay
    lockdown wellbeing storyline cliche grandkids backflip backflips lightbulb hatchlings respawn
"""
GERMAN = """
    audio metro gouda bio boy girls kufe zauberstab zauberstabs stellplätze verfilmungen unlogisch
    unlogische runterladen zurecht tausende irgendwen fünfeinhalb axolotl gamer cringe
"""
FRENCH = """
    ok anti dispo restau exam email emoji kale weekend ile maitre connait gout aout entrainement
    piquenique superhéros superpouvoirs schtroumpf youtubeuse wesh
"""


@pytest.mark.parametrize(
    ("lexicon", "words"), [("en", ENGLISH), ("en-GB", ENGLISH), ("de", GERMAN), ("fr", FRENCH)]
)
def test_ordinary_words_are_accepted(lexicon, words):
    rules = Rules(load_lexicon(lexicon), fold_diacritics=False)
    assert [word for word in words.split() if not rules.level_of(word)] == []
    assert [word for word in words.split() if rules.is_blocked(word)] == []


@pytest.mark.parametrize(
    ("language", "entries"),
    [
        ("en", "govt blvd morgenstern woodhouse persue quizes scarey catched"),
        ("de", "end nintendo schleicher schiffahrt zuviel arbeits"),
        ("fr", "aimè meme etre françois"),
    ],
)
def test_names_misspellings_and_fragments_are_refused(language, entries):
    assert refused(language, entries.split()) == entries.split()


def test_the_list_of_refused_entries_leaves_out_words_and_blocked_words():
    assert refused("de", ["strasse", "berlin", "arsch", "hund"]) == ["berlin"]
    assert refused("fr", ["coeur", "etre", "être"]) == ["etre"]


def test_the_frequency_file_is_read_in_order():
    header = b"\x94\x82\xa6format\xa2cB\xa7version\x01"
    lists = b"\x90\x92\xa3the\xa3\xc3\xa9h\xdc\x00\x01\xd9\x20" + b"a" * 32
    assert read_entries(header + lists) == ["the", "éh", "a" * 32]
    with pytest.raises(ValueError, match="0xc0"):
        read_entries(header + b"\xc0")
