"""What must hold of a library ladder."""

import re
from collections import Counter
from collections.abc import Iterator

from ladders.generate.clues import gives_away
from ladders.grades import LEVELS
from ladders.languages import language_of
from ladders.library import SEASONS, TOPICS, LibraryLadder, library_ladders, library_rules
from ladders.rules import Rules
from ladders.suitability import may_offer
from ladders.word_facts import word_facts
from ladders.words import fold, normalize

STEPS = range(7, 12)
MAX_CLUE, MAX_TITLE = 110, 40
USUAL_LEVEL = {"6-8": "early", "9-11": "everyday", "12-14": "common"}
WORDS_TO_LEARN = 2  # above the band's usual level


def problems(language: str) -> Iterator[str]:
    ladders = library_ladders(language)
    for ladder in ladders:
        found = list(_of_form(ladder))
        for lexicon in language_of(language).lexicons:
            rules = library_rules(lexicon)
            found += [*_of_words(ladder, rules), *_of_texts(ladder, rules)]
        yield from (f"{ladder.ages} {ladder.title}: {each}" for each in dict.fromkeys(found))
    names = Counter(name for each in ladders for name in (each.slug, f"{each.start} {each.end}"))
    yield from (f"twice: {name}" for name, count in names.items() if count > 1)


def _of_form(ladder: LibraryLadder) -> Iterator[str]:
    if ladder.par not in STEPS:
        yield f"{ladder.par} steps"
    if ladder.topic not in TOPICS or ladder.season not in ("", *SEASONS):
        yield "unknown topic or season"
    if not 0 < len(ladder.title) <= MAX_TITLE:
        yield "the title is missing or too long"
    if not all(0 < len(clue) <= MAX_CLUE for clue in ladder.clues):
        yield "a clue is missing or too long"
    if len(set(ladder.key)) < len(ladder.key):
        yield "a word comes twice"


def _of_words(ladder: LibraryLadder, rules: Rules) -> Iterator[str]:
    moves = ladder.moves(rules)
    steps = zip(ladder.key[1:], moves, strict=True)
    yield from (f"no move leads to {word}" for word, move in steps if not move)
    if len(set(moves)) < 2:
        yield "one kind of move only"
    levels = {word: rules.level_of(word) or "" for word in ladder.key}
    for written, (word, level) in zip(ladder.written, levels.items(), strict=False):
        if not level or not may_offer(rules, word) or word in word_facts(rules.lexicon).unfit:
            yield f"{word} may not be offered in {rules.lexicon.name}"
        if written != rules.shown(word) and (written != word and not rules.may_be_noun(word)):
            yield f"{written} takes no capital"
    easy = LEVELS[: LEVELS.index(USUAL_LEVEL[ladder.ages]) + 1]
    if len(hard := [word for word, level in levels.items() if level not in easy]) > WORDS_TO_LEARN:
        yield f"too many hard words: {' '.join(hard)}"


def _of_texts(ladder: LibraryLadder, rules: Rules) -> Iterator[str]:
    language, answers = rules.lexicon.language, ladder.key[1:]
    for word, clue in zip(answers, ladder.clues, strict=True):
        if gives_away(clue, word, language) or gives_away(ladder.title, word, language):
            yield f"its clue or the title gives {word} away"
    for text in (ladder.title, *ladder.clues):
        words = re.findall(r"[^\W\d_]+", normalize(text))
        for answer in answers:
            if fold(answer) in map(fold, words):
                yield f"“{text}” holds the answer {answer}"
        for word in words:
            if not may_offer(rules, word) or word in word_facts(rules.lexicon).foreign:
                yield f"“{text}” holds {word}, which may not be offered in {rules.lexicon.name}"
