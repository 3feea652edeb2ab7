"""The library's ladders as they are listed, and searching among them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from django.http import Http404
from django.utils.translation import gettext as _

from classroom.assignments.library_labels import AGES, SEASONS, TOPICS
from classroom.assignments.library_ladders import as_found, pick_ladders
from classroom.display.pictures import picture_url
from classroom.display.tiles import as_written
from ladders import LEXICONS, LibraryLadder, Rules, fold, library_ladders, normalize
from ladders.generate.spelling_patterns import BLEND, DOUBLE, SILENT, patterns_in
from ladders.languages import language_of
from ladders.library import ladder_named, library_rules
from ladders.pictures import pictures_of

MAX_SEARCH = 80  # characters
_PICTURES = {
    "animals": "1f98a",
    "nature": "1f333",
    "weather": "1f308",
    "food": "1f34e",
    "home": "1f3e0",
    "school": "270f",
    "body": "1f590",
    "sport": "26bd",
    "travel": "26f5",
    "science": "1f680",
    "history": "1f3f0",
    "stories": "1f4d6",
    "arts": "1f3bb",
    "celebrations": "1f381",
    "wordplay": "1f9e9",
}


def pattern_label(pattern: str) -> str:
    if pattern.startswith("-"):
        return _("The ending %(letters)s") % {"letters": pattern}
    names = {
        BLEND: _("Consonant blends"),
        DOUBLE: _("Double consonants"),
        SILENT: _("Silent letters"),
    }
    return names.get(pattern, pattern)


@dataclass(frozen=True)
class Entry:
    """A ladder of the library, for one lexicon."""

    ladder: LibraryLadder
    lexicon: str

    @property
    def rules(self) -> Rules:
        return as_written(library_rules(self.lexicon), as_found(self.ladder))

    @property
    def language(self) -> str:
        return language_of(self.lexicon).code

    @property
    def ends(self) -> tuple[str, str]:
        return self.ladder.start, self.ladder.end

    @property
    def patterns(self) -> dict[str, list[str]]:
        """The spelling patterns of its answers, each with its words as they are written."""
        return _patterns(self.ladder, self.language)

    @property
    def labels(self) -> list[str]:
        ladder = self.ladder
        labels = AGES[ladder.ages], TOPICS.get(ladder.topic), SEASONS.get(ladder.season)
        return [str(label) for label in labels if label]

    @property
    def picture(self) -> str:
        """That of its start word, else of its last word, else of its topic."""
        of_topic = _PICTURES.get(self.ladder.topic, _PICTURES["wordplay"])
        if self.ladder.topic in ("sport", "wordplay"):  # where bat and top mean something else
            return picture_url(of_topic)
        pictures = pictures_of(self.lexicon)
        return picture_url(next(filter(None, map(pictures.get, self.ends)), of_topic))


@cache
def _patterns(ladder: LibraryLadder, language: str) -> dict[str, list[str]]:
    written = dict(zip(ladder.key, ladder.written, strict=True))
    found = patterns_in(ladder.key[1:], language)
    return {pattern: [written[word] for word in words] for pattern, words in found.items()}


def entry_or_404(lexicon: str, slug: str) -> Entry:
    if lexicon in LEXICONS and (ladder := ladder_named(slug, lexicon)):
        return Entry(ladder, lexicon)
    raise Http404


def patterns_of(lexicon: str) -> set[str]:
    return {name for each in library_ladders(lexicon) for name in Entry(each, lexicon).patterns}


def _words(texts: Iterable[str]) -> list[str]:
    return re.findall(r"\w+", fold(normalize(" ".join(texts))))


def _matches(entry: Entry, terms: list[str]) -> bool:
    ladder = entry.ladder
    topics = (str(TOPICS.get(ladder.topic, "")), str(SEASONS.get(ladder.season, "")))
    words = _words([ladder.title, *ladder.key, *topics])
    return all(any(word.startswith(term) for word in words) for term in terms)


def search(
    rules: Rules,
    *,
    ages: str = "",
    topic: str = "",
    season: str = "",
    pattern: str = "",
    text: str = "",
) -> list[Entry]:
    """Those that fit and hold no avoided word. With a pattern, the richest in it come first.

    Each word of `text` must begin a word of the title, the key, the topic or the season.
    """
    ladders = pick_ladders(rules, ages=ages, topic=topic, season=season)
    entries = [Entry(ladder, rules.lexicon.name) for ladder in ladders]
    if terms := _words([text]):
        entries = [entry for entry in entries if _matches(entry, terms)]
    if pattern:
        entries = [entry for entry in entries if pattern in entry.patterns]
        entries.sort(key=lambda entry: -len(entry.patterns[pattern]))
    return entries
