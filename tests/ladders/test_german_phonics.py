import json
from io import StringIO
from itertools import pairwise

import pytest
from django.core.management import call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from ladders import (
    NoPuzzle,
    Rules,
    confusions,
    lexicon_from_words,
    load_lexicon,
    mark,
    offered_tiles,
    risky_rungs,
    solve,
    step,
)
from ladders.generate.chains import AIMS, PhonicsWalker, chains, usual_moves
from ladders.grades import EARLY, grading, listed_words
from ladders.phonics.german import GERMAN_PHONICS, STAGES
from ladders.phonics.registry import ALL_PHONICS
from ladders.reading import spoken_choices
from tools.sounds_german import LONGEST, reading

STAGE = {stage.name: stage.graphemes for stage in STAGES}


def german(stage=STAGES[-1].name, **options):
    taught = STAGE[stage]
    return Rules(load_lexicon("de"), graphemes=taught, moves=usual_moves(taught, "de"), **options)


def is_dictated(before, after, **options):
    rules = Rules(lexicon_from_words([before, after], language="de"), graphemes=["all"])
    walker = PhonicsWalker(rules, **options)
    links = {link.word: link for length in range(2, 7) for link in walker.starts(length)}
    return walker.link(links[before], links[after]) is not None


@pytest.mark.parametrize(
    "cut",
    [
        "t a sch e", "b u ch", "ei s", "m au s", "eu l e", "m äu s e", "w ie s e", "s a ck",
        "k a tz e", "k o pf", "r i ng", "qu a ll e", "t a ss e", "h ah n", "s eh e n", "b oo t",
        "f u chs", "f u ß", "s t e r n", "l ei t er", "a pf e l", "b a n k",
    ],
)  # fmt: skip
def test_one_box_holds_one_grapheme(cut):
    assert german().boxes(cut.replace(" ", "").title()) == cut.split()


@pytest.mark.parametrize(
    ("word", "ipa", "written"),
    [
        ("häschen", "ˈhɛːsçən", "h ä=ää s=ss ch e=ə n"),
        ("ofen", "ˈoːfn̩", "o=oo f e=ə n"),
        ("stab", "ʃtaːp", "s=sch t a=aa b=p"),
        ("uhr", "uːɐ̯", "uh r"),
        ("wächst", "vɛkst", "w ä chs t"),
        ("clown", "klaʊ̯n", None),
    ],
)
def test_the_builder_cuts_a_word_by_its_sounds(word, ipa, written):
    assert reading(word, ipa) == written


def test_every_row_spells_its_word_and_nearly_every_early_word_has_one():
    for word in GERMAN_PHONICS.rows:
        assert {"".join(way.boxes) for way in GERMAN_PHONICS.readings(word)} == {word}
    early = [word for word, level in grading("de").levels.items() if level == EARLY]
    early = [word for word in early if len(word) <= LONGEST]
    assert sum(word not in GERMAN_PHONICS.rows for word in early) < len(early) / 50


def test_every_example_holds_its_grapheme():
    for name, word in GERMAN_PHONICS.examples.items():
        assert name in GERMAN_PHONICS.readings(word.lower())[0].names, word


def test_no_two_stages_of_any_language_share_a_name_and_none_is_a_grapheme():
    names = [stage.name for each in ALL_PHONICS.values() for stage in each.stages]
    assert len(set(names)) == len(names)
    assert set(names).isdisjoint(GERMAN_PHONICS.graphemes)


@pytest.mark.parametrize(
    ("word", "stage"),
    [("tasse", "doppelte"), ("tür", "umlaute"), ("stein", "sp-st"), ("hund", "auslaute"),
     ("vater", "seltene"), ("kuh", "dehnung"), ("mutter", "doppelte"), ("hai", "merkwoerter")],
)  # fmt: skip
def test_a_word_waits_for_the_stage_that_teaches_its_sounds(word, stage):
    assert next(name for name in STAGE if german(name).grapheme_index().decodes(word)) == stage


@pytest.mark.parametrize(
    ("before", "after", "move"),
    [
        ("Tasse", "Tasche", "change"), ("Tor", "Tür", "change"), ("Bach", "Buch", "change"),
        ("Ofen", "offen", "change"), ("Bank", "Band", "change"), ("dich", "Dach", "change"),
        ("Tier", "Stier", "add"), ("singen", "sinken", "add"), ("Brot", "rot", "drop"),
        ("Hof", "hoch", "change"), ("Buch", "Busch", None), ("Wal", "Wald", None),
        ("Schal", "Stall", None), ("Rad", "Rat", None), ("Wal", "Wahl", None),
    ],
)  # fmt: skip
def test_a_step_goes_by_sounds_and_vowel_length_is_one(before, after, move):
    assert step(german(), before, after).move == move
    assert mark(german(), [before, after]).valid == bool(move)


def test_solving_goes_by_sounds():
    assert solve(german(), "Tasche", "Wanne").steps == 2


@pytest.mark.parametrize(
    ("plain", "unheard", "lesson"),
    [
        ("lauch", "laub", "b=p"), ("kater", "vater", "v"), ("zaun", "zahn", "ah"),
        ("rest", "rennt", "nn"), ("heim", "heiß", "ß"), ("dach", "dachs", "chs"),
    ],
)  # fmt: skip
def test_a_spelling_that_cannot_be_heard_comes_in_only_as_the_lesson(plain, unheard, lesson):
    assert not is_dictated(plain, unheard)
    assert is_dictated(unheard, plain)
    assert is_dictated(plain, unheard, focus=[lesson])


@pytest.mark.parametrize(
    ("before", "after"), [("hand", "hund"), ("hahn", "huhn"), ("vater", "väter"), ("tal", "wal")]
)
def test_the_word_before_may_give_the_spelling_away(before, after):
    assert is_dictated(before, after)


@pytest.mark.parametrize(
    ("before", "after"),
    [("bad", "rat"), ("ofen", "offen"), ("zehen", "zehn"), ("baum", "bauer"), ("pflug", "flug")],
)
def test_a_step_that_respells_or_is_hard_to_hear_is_never_dictated(before, after):
    assert not is_dictated(before, after)


def test_chains_keep_to_things_and_actions_in_their_plain_forms():
    walker = PhonicsWalker(german())
    assert all(map(walker.admits, ["haus", "hüte", "malen", "malt", "rot"]))
    left_out = ["hau", "hob", "rotem", "lege", "denn"]
    assert not any(map(walker.admits, [*left_out, *listed_words("de", "function_words")]))
    assert walker.is_early("haus")  # though hau is a word


def test_chains_hold_no_word_beyond_a_child_of_nine():
    assert list(filter(PhonicsWalker(german()).admits, listed_words("de", "advanced"))) == []


@pytest.mark.parametrize("stage", STAGE)
@pytest.mark.parametrize("length", [3, 4])
def test_every_stage_gives_a_set_of_chains(stage, length):
    assert len(chains(german(stage), length, 6, count=30, seed=1)) == 30


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    stage=st.sampled_from(list(STAGE)),
    level=st.sampled_from(["early", "all"]),
    aim=st.sampled_from([None, *AIMS]),
    length=st.integers(2, 5),
    steps=st.integers(1, 8),
    seed=st.integers(0, 999),
)
def test_every_chain_passes_its_own_rules(stage, level, aim, length, steps, seed):
    rules, count = german(stage, level=level, avoid=["Tal"], allow_blocked=True), 3
    try:
        made = chains(rules, length, steps, count=count, seed=seed, aim=aim)
    except NoPuzzle as refusal:
        length, steps, count = vars(refusal.nearest).values()
        made = chains(rules, length, steps, count=count, seed=seed, aim=aim)
    for chain in made:
        verdict = mark(rules, chain.key, start=chain.start, end=chain.end, par=chain.par)
        assert verdict.valid and verdict.steps == steps
        assert risky_rungs(rules, chain.key) == []
        assert not any(map(rules.is_sensitive, chain.key))
        for before, after in pairwise(chain.key):
            (old,), (new,) = map(GERMAN_PHONICS.readings, (before, after))
            assert set(new.names) <= set(STAGE[stage])
            assert old.spoken != new.spoken
            assert _is_one_apart(old.boxes, new.boxes)
            tiles = offered_tiles(rules, before, after, seed=seed)
            assert set(new.boxes) < set(tiles)


def _is_one_apart(old, new):
    if len(old) == len(new):
        return sum(a != b for a, b in zip(old, new, strict=True)) == 1
    shorter, longer = sorted((old, new), key=len)
    return any(longer[:at] + longer[at + 1 :] == shorter for at in range(len(longer)))


def test_no_spare_tile_sounds_like_one_of_the_word_s():
    for seed in range(20):
        assert {"t", "tt", "dt"}.isdisjoint(offered_tiles(german(), "hand", "hund", seed=seed))
        assert {"ss", "ß"}.isdisjoint(offered_tiles(german(), "haut", "haus", seed=seed))
    assert "ch" in offered_tiles(german("sch-ch"), "tasse", "tasche", seed=1)


@pytest.mark.parametrize(
    ("word", "typed", "pair"),
    [("Tasche", "Tache", ("sch", "ch")), ("Wiese", "Weise", ("ie", "ei")),
     ("Tür", "Tur", ("ü", "u")), ("Hund", "Hunt", ("d", "t")), ("Zahn", "Zan", ("ah", "a")),
     ("Mutter", "Mutta", ("er", "a")), ("Stern", "Schtern", ("s", "sch")),
     ("Leiter", "Leider", ("t", "d")), ("Mauer", "Nauer", ("m", "n"))],
)  # fmt: skip
def test_a_misspelling_names_the_graphemes_confused(word, typed, pair):
    assert confusions(german(), word, typed) == [pair]


def test_a_follow_up_opens_with_a_confused_grapheme():
    rules = german("umlaute")
    for chain in chains(rules, 4, 4, count=5, seed=1, practise=["sch", "ch"]):
        old, new = (set(rules.boxes(word)) for word in chain.key[:2])
        assert (old ^ new) & {"sch", "ch"}


def test_spoken_choices_are_a_step_from_the_word():
    rules = german()
    choices = spoken_choices(rules, "tasche", "tasse", seed=1)
    assert len(set(choices)) == 3
    assert sum(bool(step(rules, "tasse", other).move) for other in choices) == 2


def test_the_commands_take_a_german_stage_and_focus():
    out = StringIO()
    options = "--lexicon de --graphemes sch-ch --focus sch --length 4 --steps 5 --count 3 --seed 1"
    call_command("suggest", *options.split(), "--json", stdout=out)
    keys = [puzzle["key"] for puzzle in json.loads(out.getvalue())["puzzles"]]
    assert all(sum("sch" in word for word in key) >= 4 for key in keys)
    assert len({len(german().boxes(word)) for key in keys for word in key}) > 1  # adds and drops
