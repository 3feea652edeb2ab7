"""Which German words are written with a capital."""

import re
from collections.abc import Mapping
from collections.abc import Set as AbstractSet
from pathlib import Path

from tools.wordlists.output import DATA, read_words

USUAL_CASE = Path(__file__).with_name("german_usual_case.txt")
INFINITIVE = re.compile("(en|eln|ern)$")


def capitalised(
    words: AbstractSet[str], nouns: Mapping[str, set[str]], others: AbstractSet[str]
) -> set[str]:
    """The nouns among the words. `nouns` has each noun's forms; `others` are no nouns, or both.

    A word that is both (Essen, essen) is written as its clue means it, or else as it is usually
    meant: as a noun if it is one's dictionary form, and neither an infinitive nor an adjective.
    """
    forms = set().union(*nouns.values())
    found = {
        word
        for word in words & forms
        if word not in others or (word in nouns and not _is_verb_or_adjective(word, others))
    }
    for settled in (read_words(USUAL_CASE), _as_clued()):
        found -= settled
        found |= {word.lower() for word in settled if word.istitle()}
    return found


def write_either_case(words: AbstractSet[str]) -> None:
    """List the words that are nouns and something else, whose case a teacher may choose."""
    heading = "# Both a noun and another word (Essen, essen). Written by tools/wordlists."
    text = "\n".join([heading, *sorted(words), ""])
    (DATA / "de" / "either_case.txt").write_text(text, encoding="utf-8", newline="\n")


def _is_verb_or_adjective(word: str, others: AbstractSet[str]) -> bool:
    return bool(INFINITIVE.search(word)) or f"{re.sub('e[rs]?$', '', word)}em" in others


def _as_clued() -> set[str]:
    lines = (DATA / "de" / "clues.tsv").read_text(encoding="utf-8").splitlines()
    return {line.partition("\t")[0] for line in lines if not line.startswith("#")}
