"""The steps of a phonics chain in words, as the board, the sheet and the script say them."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from ladders.reading import named_change


def change_in_words(before: Sequence[str], after: Sequence[str]) -> str:
    """The letters to change between two words' boxes: "Change p to n"."""
    change = named_change(before, after)
    if change.old and change.new:
        sentence = _("Change “%(old)s” to “%(new)s”.")
    elif change.old:
        sentence = _("Take away “%(old)s”.")
    elif not change.new:
        sentence = _("Keep the letters.")
    elif not change.after:
        sentence = _("Add “%(new)s” at the start.")
    elif change.boxes.stop == len(after):
        sentence = _("Add “%(new)s” at the end.")
    else:
        sentence = _("Add “%(new)s” after “%(after)s”.")
    return sentence % change._asdict()


def sound_move_in_words(move: str | None) -> str:
    """Empty for a change, which is what a step does unless more is said."""
    return {"add": _("Add a sound."), "drop": _("Take a sound away.")}.get(move or "", "")
