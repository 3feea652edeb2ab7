"""What can be wrong with an answer: a label for the teacher, a sentence for the child."""

from ladders.errors import Message, gettext_noop, require_one_of
from ladders.hints import kept_letters
from ladders.moves import sound_alike, step
from ladders.rules import SAME_LETTER, Rules
from ladders.runs import RUN

FAULTS = (
    "wrong_length",
    "no_change",
    "rearranged",
    "many_changes",
    "not_a_word",
    "above_level",
    "blocked",
    "avoided",
    "repeated",
    "not_the_clue",
    "misspelt",
)
# What is wrong with the word itself, whatever step led to it.
WORD_FAULTS = ("not_a_word", "above_level", "blocked", "avoided")
LADDER_FAULTS = ("wrong_start", "unfinished")

FAULT_NAMES = {
    "wrong_length": Message(gettext_noop("Wrong length")),
    "no_change": Message(gettext_noop("Nothing changed")),
    "rearranged": Message(gettext_noop("Letters rearranged")),
    "many_changes": Message(gettext_noop("More than one change")),
    "not_a_word": Message(gettext_noop("Not in the word list")),
    "above_level": Message(gettext_noop("Above the level")),
    "blocked": Message(gettext_noop("Blocked word")),
    "avoided": Message(gettext_noop("Word to avoid")),
    "repeated": Message(gettext_noop("Word repeated")),
    "not_the_clue": Message(gettext_noop("Not the word asked for")),
    "misspelt": Message(gettext_noop("Misspelt")),
    "wrong_start": Message(gettext_noop("Wrong start")),
    "unfinished": Message(gettext_noop("Unfinished")),
}

_SENTENCES = {
    "wrong_length": gettext_noop("Your word needs %(length)d letters, like the word before."),
    "no_change": gettext_noop("That is the same word. Change one letter."),
    "rearranged": gettext_noop("Keep the letters in their places, and change just one."),
    "many_changes": gettext_noop("You changed %(count)d letters: %(letters)s. Change just one."),
    "not_a_word": gettext_noop("“%(word)s” is not in our word list. Check the spelling."),
    "above_level": gettext_noop("“%(word)s” is a real word, but this ladder needs an easier one."),
    "blocked": gettext_noop("We don’t use that word here. Try another."),
    "avoided": gettext_noop("“%(word)s” is left out of this ladder. Find another way."),
    "repeated": gettext_noop("“%(word)s” is on your ladder already."),
    "not_the_clue": gettext_noop("“%(word)s” is a good word, but not the one in the clue."),
    "misspelt": gettext_noop("Not quite. That is not how this word is spelt."),
    "wrong_start": gettext_noop("The ladder does not begin with the start word."),
    "unfinished": gettext_noop("The ladder has not reached the end word yet."),
}
_ABOUT_SOUNDS = {
    "wrong_length": gettext_noop("Your word needs %(length)d sounds, like the word before."),
    "no_change": gettext_noop("That is the same word. Change one sound."),
    "rearranged": gettext_noop("Keep the sounds in their places, and change just one."),
    "many_changes": gettext_noop("You changed %(count)d sounds: %(letters)s. Change just one."),
    "above_level": gettext_noop("“%(word)s” is a real word, but use the sounds you have learned."),
    "not_the_clue": gettext_noop("“%(word)s” is a good word, but not this one. Listen again."),
}
_ABOUT_RUNS = {
    "no_change": gettext_noop("That is the same word. Change a part of it."),
    "many_changes": gettext_noop("Change up to four letters in a row, and keep the rest."),
}
_KEEP = gettext_noop("Keep these letters from the word before: %(letters)s.")
_SOUNDS_THE_SAME = gettext_noop("That sounds just like the word before. Change one sound.")
_ANOTHER_SOUND = gettext_noop(
    "Listen: “%(letters)s” makes another sound in “%(word)s”, so you changed %(count)d sounds. "
    "Change just one."
)
_ONE_LETTER = gettext_noop("Your word needs one letter, like the word before.")
_ONE_SOUND = gettext_noop("Your word needs one sound, like the word before.")
_TOO_LONG = gettext_noop("That word is too long for this step.")
_TOO_SHORT = gettext_noop("That word is too short for this step.")
_TOO_MUCH = gettext_noop("That is more than one change. Make just one.")


def explain(rules: Rules, before: str, word: str, fault: str, *, expected: str = "") -> Message:
    """A child's sentence about one fault of `word`. It never repeats a blocked word.

    Given the `expected` word of a spelling ladder, it names the letters to keep.
    """
    require_one_of(fault, FAULTS + LADDER_FAULTS, "unknown_fault")
    if RUN in rules.moves and fault in _ABOUT_RUNS:
        kept = kept_letters(rules, before, expected) if fault == "many_changes" else ""
        return Message(_KEEP, {"letters": kept}) if kept else Message(_ABOUT_RUNS[fault])
    template = (_ABOUT_SOUNDS.get(fault) if rules.graphemes else None) or _SENTENCES[fault]
    old, new = rules.boxes(before), rules.boxes(word)
    changed = step(rules, before, word).changed
    named, blocked = changed, rules.is_blocked(word)
    if fault == "wrong_length" and ("add" in rules.moves or "drop" in rules.moves):
        template = _TOO_LONG if len(new) > len(old) else _TOO_SHORT
    elif fault == "wrong_length" and len(old) == 1:
        template = _ONE_SOUND if rules.graphemes else _ONE_LETTER
    elif fault == "many_changes" and (blocked or len(changed) < 2):
        template = _TOO_MUCH
    elif fault == "many_changes" and (unseen := [at for at in changed if old[at] == new[at]]):
        template, named = _ANOTHER_SOUND, unseen[:1]
    elif fault == "no_change" and old != new and sound_alike(rules, before, word):
        template = _SOUNDS_THE_SAME
    elif blocked and "%(word)s" in template:
        template = _SENTENCES["blocked"]
    params = {
        "word": rules.shown(rules.spelling(word))[:40],
        "length": len(old),
        "count": len(changed),
        "letters": ", ".join(_letters_at(rules, word, named)),
    }
    return Message(template, {name: params[name] for name in params if f"%({name})" in template})


def _letters_at(rules: Rules, word: str, places: list[int]) -> list[str]:
    """As the tiles show them. A letter that fills two boxes is named for each that changed."""
    spelt = rules.spelt_boxes(rules.spelling(word))
    return [spelt[at - 1] if spelt[at] == SAME_LETTER else spelt[at] for at in places]
