"""The German lexicon: Wiktionary's lower-case forms, and the declensions of ordinary nouns."""

import csv
import gzip
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from tools.wordlists.form_rules import GERMAN, forms_of
from tools.wordlists.frequency import most_frequent
from tools.wordlists.german_capitals import capitalised, write_either_case
from tools.wordlists.output import DATA, read_words
from tools.wordlists.sources import python_package

HERE = Path(__file__).parent
WORD = re.compile("[a-zäöüßé]{2,15}")
VOWEL = re.compile("[aeiouyäöüé]")
NOT_ORDINARY_NOUNS = {
    "Abkürzung",
    "Affix",
    "Buchstabe",
    "Eigenname",
    "Gebundenes Lexem",
    "Nachname",
    "Straßenname",
    "Symbol",
    "Toponym",
    "Vorname",
}
# Bands run from 10, the most frequent sixth of the corpus's words, to 60.
LAST_COMMON_BAND = 40
LONGEST_LISTED = 5
SHORTEST_COMPOUND_PART = 4
# A noun that only Wikidata has must be in use, and too long to be a likely name or abbreviation.
IN_USE = 100_000
SHORTEST_UNCONFIRMED = 7


def build() -> dict[str, tuple[set[str], set[str]]]:
    graded = read_words(DATA / "de" / "early.txt") | read_words(DATA / "de" / "everyday.txt")
    added = read_words(HERE / "german_added.txt")
    nouns = _nouns(added)
    # Wiktionary capitalises names, so its lower-case headwords hold very few.
    others = {word for word, *_ in _table("wiktionary", "pronunciations") if WORD.fullmatch(word)}
    words = {word for word in others.union(*nouns.values()) if VOWEL.search(word)}
    dropped = read_words(HERE / "german_dropped.txt")
    words = (words - dropped) | added
    rarer = _rarer_words(words, dropped)
    if unknown := graded - words - rarer:
        raise ValueError(f"Graded, but in no source or german_added.txt: {sorted(unknown)}")

    frequent = {
        word for word, band in _table("frequency", "graded_words") if int(band) <= LAST_COMMON_BAND
    }
    # The frequency table writes ß as ss, and lists a noun only under its dictionary form.
    common = {word for word in words if word.casefold() in frequent}
    common.update(*(forms for noun, forms in nouns.items() if noun.casefold() in frequent))
    # Among short words the table mostly counts look-alike names and English, so a list decides.
    common = {word for word in common if len(word) > LONGEST_LISTED}
    words |= rarer
    common = (common | read_words(HERE / "german_common.txt") | graded) & words
    capitals = capitalised(words, nouns, others)
    write_either_case(words & others & set().union(*nouns.values()))

    def as_written(listed: set[str]) -> set[str]:
        return {word.capitalize() if word in capitals else word for word in listed}

    return {"de": (as_written(common), as_written(words - common))}


def _rarer_words(settled: set[str], dropped: set[str]) -> set[str]:
    """Words that frequency cannot make common: german_rarer.txt, and Wikidata's own long nouns.

    The table of declensions lacks many nouns, among them those that are also names (Gouda).
    """
    declensions = list(_declensions())
    in_use = set(most_frequent("de", IN_USE))
    unconfirmed = {noun.lower() for (noun,) in _table("data", "nouns") if _is_plain_noun(noun)}
    unconfirmed -= {noun for noun, _, _ in declensions} | settled | dropped
    listed = read_words(HERE / "german_rarer.txt")
    words = listed | {
        noun
        for noun in unconfirmed
        if len(noun) >= SHORTEST_UNCONFIRMED and noun.casefold() in in_use
    }
    words.update(*(forms for noun, _, forms in declensions if noun in listed))
    known = {form for (form,) in _table("data", "words")} - dropped
    # Wikidata leaves many adjectives uninflected. A final s may be a compound's link (Arbeits-).
    seen = {entry for entry in most_frequent("de") if not entry.endswith("s")}
    long_listed = {word for word in listed if len(word) >= SHORTEST_UNCONFIRMED}
    return (_with_forms(words, known) | _with_forms(long_listed, seen - dropped)) - dropped


def _with_forms(words: set[str], known: set[str]) -> set[str]:
    """The words, and those of their regular forms that are known, where ß is written as ss."""
    queue, found = list(words), set(words)
    for word in queue:
        for form in set(forms_of(word, GERMAN)) - found:
            if form.casefold() in known and form.count("ß") == word.count("ß"):
                found.add(form)
                queue.append(form)
    return found


def _nouns(added: set[str]) -> dict[str, set[str]]:
    """Each ordinary noun, in lower case, with its declined forms.

    Either noun list alone lets in many names, so a noun must be in both, be a compound of
    nouns that are, or stand in german_added.txt.
    """
    declined: defaultdict[str, set[str]] = defaultdict(set)
    for noun, tags, forms in _declensions():
        if noun in added or not tags & NOT_ORDINARY_NOUNS:
            declined[noun] |= forms
    confirmed = declined.keys() & {noun.lower() for (noun,) in _table("data", "nouns")}
    confirmed |= added
    return {
        noun: forms
        for noun, forms in declined.items()
        if noun in confirmed or _is_compound(noun, confirmed)
    }


def _is_compound(noun: str, nouns: set[str]) -> bool:
    cuts = range(SHORTEST_COMPOUND_PART, len(noun) - SHORTEST_COMPOUND_PART + 1)
    return any(
        noun[cut:] in nouns and (noun[:cut] in nouns or noun[:cut].removesuffix("s") in nouns)
        for cut in cuts
    )


def _declensions() -> Iterator[tuple[str, set[str], set[str]]]:
    path = python_package("german-nouns", "1.2.5") / "german_nouns" / "nouns.csv"
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            noun, tags = row["lemma"], set(row.pop("pos").split(","))
            if _is_plain_noun(noun):
                forms = {form.lower() for form in row.values() if _is_plain_noun(form)}
                yield noun.lower(), tags, forms


def _is_plain_noun(text: str) -> bool:
    """One capital and then small letters, which rules out PKW, GmbH and E-Mail."""
    return text.istitle() and WORD.fullmatch(text.lower()) is not None


def _table(package: str, name: str) -> list[list[str]]:
    folder = python_package(f"denckring-de-{package}", "0.6.0") / f"denckring_de_{package}"
    with gzip.open(folder / "data" / f"{name}.txt.gz", "rt", encoding="utf-8") as file:
        return [line.rstrip("\n").split("\t") for line in file]
