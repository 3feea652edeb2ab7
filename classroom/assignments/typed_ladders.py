"""A ladder that the teacher types. It gets notes on what is unusual, and is not refused for it."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from ladders import MAX_LETTERS, Rules, check_word
from ladders.imports.pasted_ladders import box_readings, has_capital
from ladders.phonics.boxes import is_split, spell
from ladders.special_steps import special_step

MAX_WRITTEN = 60  # characters, for one word with its boxes
MAX_PASTED = 10_000  # characters
FAMILIAR = ("early", "everyday")
_LETTERS = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")


@dataclass(frozen=True)
class TypedLadder:
    key: list[str]  # in the dictionary's spelling
    names: list[str]  # the words that keep their capital
    splits: dict[str, list[str]]  # her own sound boxes, by word


def read_ladder(rules: Rules, written: Sequence[str], *, exact: bool = False) -> TypedLadder:
    """Words as `split_ladders` gives them. With `exact`, a first word's capital is meant too."""
    boxes = [_boxes_of(rules, each) for each in written]
    key = [rules.spelling(spell(each)) for each in boxes]
    splits = {word: each for word, each in zip(key, boxes, strict=True) if len(each) > 1}
    capitals = [has_capital(each.strip()) for each in written]
    return TypedLadder(key, _names(rules, key, capitals, exact), _unlike_ours(rules, splits))


def _boxes_of(rules: Rules, written: str) -> list[str]:
    readings = [boxes for boxes in box_readings(written) if is_word(boxes)]
    if not readings:
        message = _("“%(word)s” is not a word of up to %(limit)s letters.")
        raise ValidationError(message % {"word": written[:40], "limit": MAX_LETTERS})
    return next((boxes for boxes in readings if rules.level_of(spell(boxes))), readings[0])


def is_word(boxes: list[str]) -> bool:
    word = spell(boxes)
    # The e of a split digraph needs a plain box to stand behind.
    is_open = any(is_split(a) and (not b or is_split(b)) for a, b in pairwise([*boxes, ""]))
    return bool(_LETTERS.fullmatch(word)) and len(word) <= MAX_LETTERS and not is_open


def _names(rules: Rules, key: list[str], capitals: list[bool], exact: bool) -> list[str]:
    """A familiar word may owe its capital to the start of a line, or to a habit of the book.

    One that can be a German noun is taken to be that.
    """
    in_doubt = all(capitals) or not (exact or any(capitals[1:]))
    names = (
        word
        for word, has_one in zip(key, capitals, strict=True)
        if has_one
        and (rules.may_be_noun(word) or not (in_doubt and rules.level_of(word) in FAMILIAR))
    )
    return list(dict.fromkeys(names))


def _unlike_ours(rules: Rules, splits: Mapping[str, list[str]]) -> dict[str, list[str]]:
    if not rules.graphemes:
        return {}
    return {word: boxes for word, boxes in splits.items() if boxes != rules.boxes(word)}


def blocked_in(rules: Rules, key: Sequence[str]) -> list[str]:
    """A sentence for each blocked word, which is all that stops a ladder of hers."""
    sentence = _("“%(word)s” is a blocked word, so no pupil can be given it.")
    return [
        sentence % {"word": rules.shown(word)}
        for word in dict.fromkeys(key)
        if rules.is_blocked(word)
    ]


def read_splits(
    rules: Rules, key: Sequence[str], written: Mapping[str, str]
) -> dict[str, list[str]]:
    """Her boxes for words of the key. A word that is left blank goes back to ours."""
    splits = {}
    for word, text in written.items():
        if word not in key:
            raise ValidationError(_("“%(word)s” is not in this ladder.") % {"word": word[:40]})
        if not text.strip():
            continue
        readings = (boxes for boxes in box_readings(text) if is_word(boxes))
        boxes = next((each for each in readings if spell(each) == rules.identity(word)), None)
        if boxes is None:
            message = _("“%(boxes)s” does not spell “%(word)s”.")
            raise ValidationError(message % {"boxes": text[:60], "word": rules.shown(word)})
        splits[word] = boxes
    return _unlike_ours(rules, splits)


def unusual_in(rules: Rules, key: Sequence[str]) -> list[str]:
    """What the rules would not accept from a pupil, in sentences for the teacher."""
    shown = {word: rules.shown(word) for word in key}
    notes = [
        _step_note(rules, kind) % {"before": shown[before], "word": shown[word]}
        for before, word in dict.fromkeys(pairwise(key))
        if (kind := special_step(rules, before, word))
    ]
    is_round_trip = len(key) > 2 and key[0] == key[-1]
    if is_round_trip:
        notes.append(_("It ends where it began."))
    uses = Counter(word for before, word in pairwise(["", *key]) if word != before)
    uses.subtract(key[:1] if is_round_trip else [])
    # After the start, as a rung, since the ends of a ladder are never above the level.
    faults = {word: check_word(rules, [""], word).faults for word in key}

    def words_with(fault: str) -> list[str]:
        return [word for word in faults if fault in faults[word] and not rules.is_name(word)]

    above = words_with("above_level")
    untaught = [word for word in above if _is_untaught(rules, word)]
    lists = [
        (_("Used more than once: %(words)s"), [word for word in uses if uses[word] > 1]),
        (_("Shown with a capital: %(words)s"), [word for word in shown if rules.is_name(word)]),
        (_("Not in the word list: %(words)s"), words_with("not_a_word")),
        (_("Spelt in a way that has not been taught: %(words)s"), untaught),
        (
            _("Above the level: %(words)s"),
            [word for word in above if word not in (*untaught, key[0], key[-1])],
        ),
        (_("Among your words to avoid: %(words)s"), avoided_words(rules, key)),
    ]
    return notes + [
        note % {"words": ", ".join(shown[word] for word in words)} for note, words in lists if words
    ]


def _is_untaught(rules: Rules, word: str) -> bool:
    return bool(rules.graphemes) and not rules.grapheme_index().decodes(rules.identity(word))


def avoided_words(rules: Rules, key: Sequence[str]) -> list[str]:
    return [word for word in dict.fromkeys(key) if rules.avoids(rules.identity(word))]


def _step_note(rules: Rules, kind: str) -> str:
    notes = {
        "same_word": _("“%(word)s” comes twice in a row."),
        "same_sounds": _("“%(before)s” and “%(word)s” sound the same."),
        "longer": _("“%(word)s” is longer than “%(before)s”."),
        "shorter": _("“%(word)s” is shorter than “%(before)s”."),
        "rearranged": _("“%(word)s” is “%(before)s” in another order."),
        "many_changes": _("“%(before)s” to “%(word)s” changes more than one letter."),
    }
    if rules.graphemes:
        notes["many_changes"] = _("“%(before)s” to “%(word)s” changes more than one sound.")
        notes["longer"] = _("“%(word)s” has more sounds than “%(before)s”.")
        notes["shorter"] = _("“%(word)s” has fewer sounds than “%(before)s”.")
    return notes[kind]
