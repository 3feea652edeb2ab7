import itertools
import string
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from ladders import Rules, check_word, hint, lexicon_from_words, stored_lexicon
from ladders.caches import WeighedMemo
from ladders.stored_lexicon import StoredLexicon, sorted_texts

TRICKY = "cote côte côté coeur cœur sœur soeur moelle fuß fuss masse maße enculé encule con ас"
WORDS = st.sampled_from(TRICKY.split()) | st.text("aeéoœsß", min_size=2, max_size=3)
LONG = list(map("".join, itertools.product(string.ascii_lowercase[:12], repeat=4)))


def filed(words, language="en", reads=None):
    texts = sorted_texts(words)

    def read(length):
        if reads is not None:
            reads.append(length)
        return texts.get(length, "")

    return StoredLexicon("own", language, read)


@given(st.sets(WORDS), st.lists(WORDS), st.sampled_from(["en", "de", "fr"]), st.booleans())
def test_a_filed_list_knows_what_the_same_list_in_memory_does(words, typed, language, folded):
    def verdicts(lexicon):
        rules = Rules(lexicon, fold_diacritics=folded)
        questions = (rules.identity, rules.spelling, rules.level_of, rules.is_blocked)
        return [ask(word) for word in [*typed, *sorted(words), "", "a\nb"] for ask in questions]

    with patch.object(stored_lexicon, "LOADED_AT_ONCE", 0):
        assert verdicts(filed(words, language)) == verdicts(lexicon_from_words(words, language))


def test_pupils_who_come_together_read_one_length_once_and_load_no_table():
    reads = []
    lexicon = filed([*LONG, "cat"], reads=reads)
    unread = lexicon.memory
    with ThreadPoolExecutor(8) as pool:
        verdicts = pool.map(partial(check_word, Rules(lexicon), ["aaaa"]), ["aaab", "aaaz"] * 8)
    assert [each.faults for each in verdicts] == [[], ["not_a_word"]] * 8
    assert reads == [4]
    assert lexicon.memory - unread < 6 * len(LONG)
    assert hint(Rules(lexicon), ["aaaa"], "aabb").word in ("aaab", "aaba")
    assert lexicon.memory - unread > 100 * len(LONG)


def test_the_value_used_longest_ago_goes_when_the_others_have_grown():
    memo = WeighedMemo(4, len)
    first, second = memo.get(1, lambda: [1]), memo.get(2, lambda: [2])
    memo.get(1, list).extend([1, 1])
    memo.get(3, lambda: [3])
    assert memo.get(1, list) is first
    assert memo.get(2, list) is not second
