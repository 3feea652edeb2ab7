"""What a pupil is told, on the board and on paper, where a typed ladder leaves the rules."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ladders import Rules
from ladders.special_steps import special_step


def special_notes(rules: Rules, key: Sequence[str], *, any_route: bool) -> dict[int, str]:
    """A note for each rung that needs one, by its position in the key."""
    note_at = _permission if any_route else _warning
    return {at: note for at in range(1, len(key)) if (note := note_at(rules, key, at))}


def _warning(rules: Rules, key: Sequence[str], at: int) -> str:
    """The word is clued or dictated, so the note keeps it back."""
    kind = special_step(rules, key[at - 1], key[at])
    notes = {
        "same_word": _("Nothing changes this time."),
        "same_sounds": _("It sounds the same, but is spelt another way."),
        "longer": _("This word is longer."),
        "shorter": _("This word is shorter."),
        "rearranged": _("Put the letters in another order."),
        "many_changes": _("More than one letter changes this time."),
    }
    if rules.graphemes:
        notes["longer"] = _("This word has more sounds.")
        notes["shorter"] = _("This word has fewer sounds.")
        notes["many_changes"] = _("More than one sound changes this time.")
    return notes[kind] if kind else ""


def _permission(rules: Rules, key: Sequence[str], at: int) -> str:
    """Only this very step is let through, and no pupil could guess it, so the note names it."""
    before, word, is_last = key[at - 1], key[at], at == len(key) - 1
    words = {"before": rules.shown(before), "word": rules.shown(word), "count": at}
    notes = []
    if special_step(rules, before, word):
        notes.append(_("You may go from “%(before)s” to “%(word)s”."))
    elif word in key[:at] and not is_last:
        notes.append(_("You may use “%(word)s” again."))
    elif not is_last and (rules.is_name(word) or rules.level_of(word) is None):
        notes.append(_("You may use “%(word)s”."))
    if is_last and word == key[0]:
        notes.append(
            ngettext(
                "Come back to “%(word)s” in %(count)s step or more.",
                "Come back to “%(word)s” in %(count)s steps or more.",
                at,
            )
        )
    return " ".join(notes) % words
