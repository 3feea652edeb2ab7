"""The shipped word lists, read as files: a correction that breaks one should fail here."""

import unicodedata
from functools import cache

import pytest

from tools.wordlists.output import DATA, LENGTHS, fold, read_words

LEXICONS = {"en": "en", "en-GB": "en", "de": "de", "fr": "fr"}
LANGUAGES = ["en", "de", "fr"]
LISTS = ["early", "everyday", "blocked", "sensitive"]
# The words of 7 to 12 letters in the National Curriculum for England, English Appendix 1.
YEARS_3_AND_4 = """
    accident accidentally actually address although believe bicycle breathe business calendar
    century certain complete consider continue describe different difficult disappear exercise
    experience experiment extreme favourite forward forwards grammar history imagine important
    increase interest knowledge library material medicine mention natural naughty occasion
    occasionally opposite ordinary particular peculiar perhaps popular position possess possession
    possible potatoes pressure probably promise purpose quarter question regular remember sentence
    separate special straight strange strength suppose surprise therefore thought through various
"""
YEARS_5_AND_6 = """
    accommodate accompany according achieve aggressive amateur ancient apparent appreciate attached
    available average awkward bargain category cemetery committee communicate community competition
    conscience conscious controversy convenience correspond criticise curiosity definite desperate
    determined develop dictionary disastrous embarrass environment equipment equipped especially
    exaggerate excellent existence explanation familiar foreign frequently government guarantee
    hindrance identity immediate immediately individual interfere interrupt language leisure
    lightning marvellous mischievous necessary neighbour nuisance opportunity parliament persuade
    physical prejudice privilege profession programme recognise recommend relevant restaurant
    sacrifice secretary shoulder signature sincere sincerely soldier stomach sufficient suggest
    temperature thorough twelfth variety vegetable vehicle
"""


def listed(language, *names):
    return set().union(*(read_words(DATA / language / f"{name}.txt") for name in names))


@cache
def sections(lexicon, length):
    text = (DATA / "lexicons" / lexicon / f"{length:02}.txt").read_text(encoding="utf-8")
    heading, *lines = text.lower().splitlines()  # German nouns have their capital
    assert heading == "[common]"
    divide = lines.index("[all]")
    return lines[:divide], lines[divide + 1 :]


def common(lexicon):
    return {word for length in LENGTHS for word in sections(lexicon, length)[0]}


def every_word(lexicon):
    return {word for length in LENGTHS for part in sections(lexicon, length) for word in part}


def malformed(words):
    return [
        word
        for word in words
        if not (word.isalpha() and word == word.lower() and unicodedata.is_normalized("NFC", word))
    ]


@pytest.mark.parametrize("lexicon", LEXICONS)
def test_a_lexicon_file_lists_words_of_its_folded_length_once_and_in_order(lexicon):
    for length in LENGTHS:
        ordinary, rarer = sections(lexicon, length)
        assert ordinary, f"no common words of {length} letters"
        assert ordinary == sorted(set(ordinary))
        assert rarer == sorted(set(rarer) - set(ordinary))
        assert [word for word in ordinary + rarer if len(fold(word)) != length] == []
        assert malformed(ordinary + rarer) == []


@pytest.mark.parametrize("name", LISTS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_list_holds_lower_case_words_and_says_that_a_model_labelled_them(language, name):
    words = listed(language, name)
    assert len(words) > 100
    assert malformed(words) == []
    assert "model-labelled" in (DATA / language / f"{name}.txt").read_text("utf-8").lower()


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_blocked_or_sensitive_word_is_graded_for_children(language):
    graded = listed(language, "early", "everyday")
    assert graded & listed(language, "blocked", "sensitive") == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_about_1200_words_are_early_and_none_is_repeated_as_everyday(language):
    early = listed(language, "early")
    assert 1000 <= len(early) <= 1600
    assert early & listed(language, "everyday") == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_lexicons_were_rebuilt_since_a_word_was_last_graded(language):
    built = set().union(*(common(name) for name in LEXICONS if LEXICONS[name] == language))
    assert listed(language, "early", "everyday") - built == set()


@pytest.mark.parametrize("words", [YEARS_3_AND_4, YEARS_5_AND_6], ids=["3-4", "5-6"])
def test_englands_long_statutory_spelling_words_are_everyday(words):
    assert set(words.split()) - (listed("en", "everyday") & common("en-GB")) == set()


@pytest.mark.parametrize(
    ("american", "british"),
    [("colors", "colours"), ("neighbor", "neighbour"), ("traveled", "travelled")],
)
def test_a_long_everyday_word_is_graded_in_both_spellings(american, british):
    assert american in listed("en", "everyday") & common("en")
    assert british in listed("en", "everyday") & common("en-GB")


@pytest.mark.parametrize(
    ("lexicon", "words"),
    [
        ("en", "bass assess class grape peacock cockpit spice title analysis scrap raccoon"),
        ("en-GB", "bass assess class grape peacock cockpit spice title analysis scrap"),
        ("de", "esel deich nacht marsch"),
        ("fr", "coq concert culotte député"),
    ],
)
def test_innocent_words_stay_usable(lexicon, words):
    usable = every_word(lexicon) - listed(LEXICONS[lexicon], "blocked")
    assert set(words.split()) - usable == set()


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "fuck fucked fucking shit shits shitty cunt twats wanker whores slut spic kikes"),
        ("de", "arsch ärsche ficken fickt gefickt scheiße hure huren fotze neger"),
        ("fr", "merde merdes pute putes salope connard enculé enculer nègre pédé"),
    ],
)
def test_crude_words_and_slurs_are_blocked_with_their_inflections(language, words):
    assert set(words.split()) - listed(language, "blocked") == set()


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "gang puck muck fat hoe"), ("de", "dick heil leck"), ("fr", "nue gland race")],
)
def test_words_that_read_badly_in_a_key_are_accepted_but_not_graded_for_children(language, words):
    assert set(words.split()) <= every_word(language) - listed(language, "blocked")
    assert set(words.split()) & listed(language, "early", "everyday") == set()


@pytest.mark.parametrize(
    ("lexicon", "words"),
    [
        ("en", "london mary corp kb cs ks hims xiv vii"),
        ("en-GB", "london mary corp kb cs ks hims xiv vii"),
        ("de", "berlin helmut usw bzw km xiv vii"),
        ("fr", "londres mme km xiv vii"),
    ],
)
def test_names_abbreviations_and_numerals_are_left_out(lexicon, words):
    assert set(words.split()) & every_word(lexicon) == set()


@pytest.mark.parametrize(
    ("american", "british"), [("color", "colour"), ("gray", "grey"), ("center", "centre")]
)
def test_an_english_lexicon_prefers_its_own_spelling_and_accepts_the_other(american, british):
    pair = {american, british}
    assert pair & common("en") == {american}
    assert pair & common("en-GB") == {british}
    assert pair <= every_word("en") & every_word("en-GB")


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_ships_its_credits(language):
    assert "model-labelled" in (DATA / language / "LICENSE.md").read_text(encoding="utf-8")


def test_long_words_of_childhood_are_everyday_however_rare_in_print():
    words = {"seagull", "superhero", "sleepover", "meerkat", "honeybee", "stepsister"}
    assert words <= listed("en", "everyday") & common("en") & common("en-GB")
