"""The clues of a worksheet that belongs to no class. They travel in the form, beside the keys."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_noop

from classroom.assignments.clues import MAX_CLUE_LENGTH
from classroom.assignments.library_ladders import as_found
from classroom.assignments.spelling_sets import built_in_clues
from classroom.kinds.base import Kind
from classroom.models import Clue, Teacher
from classroom.printing.sheets import Worksheet
from classroom.printing.word_fields import CLUE, WordField, field_name, posted_fields
from ladders import Message, Rules, normalize
from ladders.generate.clues import avoided_in, gives_away
from ladders.library import is_library_clue, ladder_between


def check_clues(posted: Mapping[str, str]) -> None:
    field = forms.CharField(max_length=MAX_CLUE_LENGTH, required=False)
    for name, text in posted_fields(posted, CLUE).items():
        try:
            field.clean(text)
        except ValidationError as error:
            word = name.split()[-1][:40]
            raise ValidationError([f"{word}: {why}" for why in error.messages]) from error


class SheetClues:
    """A word's clue is the first there is of: typed, the library ladder's, kept, built in."""

    def __init__(
        self,
        kind: Kind,
        rules: Rules,
        keys: Sequence[Sequence[str]],
        posted: Mapping[str, str],
        teacher: Teacher | None = None,
    ) -> None:
        # A built-in clue may not spell out another word of a spelling sheet.
        self.asked = [word for key in keys for word in key[1:]] if kind.asks_her_words else []
        self.kind, self.rules, self.teacher = kind, rules, teacher
        self.posted = posted_fields(posted, CLUE)
        self.listed: set[str] = set()
        # For a word that turns up in a ladder with other ends.
        typed = ((name.split()[-1], text) for name, text in self.posted.items() if text)
        language = rules.lexicon.language
        self.by_word = {word: t for word, t in typed if not is_library_clue(word, t, language)}

    def of(self, key: Sequence[str]) -> list[str]:
        if not self.kind.has_clues:
            return []
        language = self.rules.lexicon.language
        kept = Clue.objects.filter(
            teacher=self.teacher, language=language, word__in=map(normalize, key)
        )
        hers = dict(kept.values_list("word", "text")) if self.teacher else {}
        built_in, clues = built_in_clues(self.rules, key[1:], self.asked), []
        themed = self._from_library(key)
        for word in key[1:]:
            known = themed.get(word) or hers.get(normalize(word)) or built_in.get(word, "")
            clue = self.posted.get(
                field_name(CLUE, key, word), themed.get(word) or self.by_word.get(word, known)
            )
            is_spoilt = clue == known and avoided_in(self.rules, clue)
            clues.append(
                "" if is_spoilt or word in self.kind.pictures(self.rules.lexicon) else clue
            )
        return clues

    def _from_library(self, key: Sequence[str]) -> dict[str, str]:
        ends = (key[0], key[-1]) if key and self.kind.has_library else ("", "")
        ladder = ladder_between(*ends, self.rules.lexicon.language)
        return as_found(ladder).clues if ladder and ladder.key == list(key) else {}

    def fields(self, key: Sequence[str]) -> list[WordField]:
        """A field that the page already has comes without its name, to be shown and not sent."""
        fields = []
        for (before, word), clue in zip(pairwise(key), self.of(key), strict=False):
            name = field_name(CLUE, key, word)
            fields.append(WordField("" if name in self.listed else name, word, clue, before))
            self.listed.add(name)
        return fields


def _clued(worksheet: Worksheet) -> list[tuple[str, str]]:
    """Each word that should have a clue, and the one that it has."""
    ladders = (each for sheet in worksheet.sheets for each in sheet.ladders)
    rungs = (rung for each in ladders if each.ladder_kind.has_clues for rung in each.rungs[1:])
    return list(dict.fromkeys((rung.word, rung.clue) for rung in rungs))


def missing_clues(worksheet: Worksheet) -> Message | None:
    ladders = (each for sheet in worksheet.sheets for each in sheet.ladders)
    if all(each.ladder_kind.speaks_unclued for each in ladders):
        return None  # she reads such words aloud
    words = ", ".join(word for word, clue in _clued(worksheet) if not clue)
    template = gettext_noop("These words still need a clue: %(words)s")
    return Message(template, {"words": words}) if words else None


def clue_warnings(rules: Rules, worksheet: Worksheet) -> list[Message]:
    """What a teacher should know about the sheet's clues."""
    given_away = gettext_noop("The clue for “%(word)s” gives it away.")
    avoided = gettext_noop("The clue for “%(word)s” holds “%(other)s”, a word to avoid.")
    warnings = [missing] if (missing := missing_clues(worksheet)) else []
    for word, clue in _clued(worksheet):
        if gives_away(clue, word, rules.lexicon.language):
            warnings.append(Message(given_away, {"word": word}))
        warnings += [
            Message(avoided, {"word": word, "other": rules.shown(w)})
            for w in avoided_in(rules, clue)
        ]
    return warnings
