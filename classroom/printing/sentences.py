"""The sentences on sheets and keys, in the active language."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom.display.board import move_in_words
from classroom.display.chain_steps import change_in_words
from classroom.kinds import CARROLL, KINDS
from classroom.kinds.base import Kind
from classroom.printing.sheets import PrintedLadder, PrintedRung, Sheet


def _kinds_on(sheet: Sheet) -> list[Kind]:
    return [
        kind for name, kind in KINDS.items() if any(name == each.kind for each in sheet.ladders)
    ]


def default_title(sheet: Sheet) -> str:
    first, *others = _kinds_on(sheet)
    return str((CARROLL if others else first).sheet_title)


def instructions(sheet: Sheet, spare: int) -> str:
    kinds = _kinds_on(sheet)
    any_route = any(kind.any_route for kind in kinds)
    moves = {move for ladder in sheet.ladders for move in ladder.moves}
    boxes = (box for ladder in sheet.ladders for rung in ladder.rungs for box in rung.boxes)
    sentences = [str(kind.sheet_task) for kind in kinds]
    if sheet.is_spelling:
        if not all(ladder.is_word_list for ladder in sheet.ladders):
            sentences.append(_("Thick boxes get new letters. The rest come from the word above."))
        return " ".join(sentences)
    rungs = [rung for ladder in sheet.ladders for rung in ladder.rungs]
    has_special_step = any(rung.special and not rung.move for rung in rungs)
    if all(kind.has_pictures for kind in kinds):
        sentences.append(_("The word above helps you."))
    elif has_special_step and all(kind.by_sound for kind in kinds):
        sentences.append(_("One sound changes each time, unless a note says otherwise."))
    elif all(kind.by_sound for kind in kinds):
        comes_or_goes = any(rung.move in ("add", "drop") for rung in rungs)
        sentences.append(
            _("One sound changes, comes or goes each time.")
            if comes_or_goes
            else _("One sound changes each time.")
        )
    elif has_special_step and not moves:
        sentences.append(_("Change one letter at each step, unless a note says otherwise."))
        lengths = ({len(rung.boxes) for rung in ladder.rungs} for ladder in sheet.ladders)
        if any_route and sheet.help == "none" and any(len(each) > 1 for each in lengths):
            sentences.append(_("Some boxes may stay empty."))
    elif not moves:
        sentences.append(_("Change one letter at each step."))
    elif any_route and sheet.help == "none":
        sentences.append(_("At each step, do one of these:"))
        order = ("change", "add", "drop", "rearrange")
        sentences += [move_in_words(move) for move in order if move == "change" or move in moves]
        if moves & {"add", "drop"}:
            sentences.append(_("Some boxes may stay empty."))
    if any(rung.is_read for rung in rungs):
        sentences.append(_("At “Read it”, make the change, write the word and read it aloud."))
    if any_route:
        sentences.append(_("Every step must make a real word."))
    if any("-" in box for box in boxes):
        sentences.append(_("Two linked boxes make one sound."))
    if any(rung.silent for rung in rungs):
        sentences.append(_("A box with a cross holds a silent letter."))
    if sheet.help == "box":
        sentences.append(_("The thick box shows where the word changes."))
    if sheet.help == "fill":
        sentences.append(_("Fill in the empty boxes."))
    if spare and any_route:
        sentences.append(_("Use the dotted rungs only if you need them."))
    return " ".join(sentences)


def key_note(ladder: PrintedLadder) -> str:
    sentences = [
        ngettext("%(count)s step.", "%(count)s steps.", ladder.steps) % {"count": ladder.steps}
    ]
    if not (ladder.ladder_kind.any_route and ladder.shortest_steps and ladder.shortest_count):
        return sentences[0]
    if ladder.shortest_steps < ladder.steps:
        longer = ngettext(
            "This key is longer than the shortest ladder, which takes %(count)s step.",
            "This key is longer than the shortest ladder, which takes %(count)s steps.",
            ladder.shortest_steps,
        )
        sentences.append(longer % {"count": ladder.shortest_steps})
    shortest = ngettext(
        "There is %(count)s shortest ladder.",
        "There are %(count)s shortest ladders.",
        ladder.shortest_count,
    )
    return " ".join([*sentences, shortest % {"count": ladder.shortest_count}])


def dictation(before: PrintedRung, rung: PrintedRung) -> str:
    """What the teacher says for one step of a chain. She does not say a word that is read."""
    if rung.is_read:
        said = f"{change_in_words(before.boxes, rung.boxes)} {_('What is the word?')}"
    else:
        said = _word_to_spell(before, rung)
    return f"{said} {_('A nonsense word!')}" if rung.is_nonsense else said


def _word_to_spell(before: PrintedRung, rung: PrintedRung) -> str:
    words = {"before": before.word, "word": rung.word}
    heard = [at for at in range(len(rung.boxes)) if at not in rung.silent]
    if rung.move == "add":
        return _("Add a sound to “%(before)s” to make “%(word)s”.") % words
    if rung.move == "drop":
        return _("Take a sound from “%(before)s” to make “%(word)s”.") % words
    if rung.move == "change" and rung.changed == (heard[0],):
        return _("Change the first sound of “%(before)s” to make “%(word)s”.") % words
    if rung.move == "change" and rung.changed == (heard[-1],):
        return _("Change the last sound of “%(before)s” to make “%(word)s”.") % words
    if rung.move == "change":
        return _("Change a middle sound of “%(before)s” to make “%(word)s”.") % words
    return _("Change “%(before)s” to make “%(word)s”.") % words


def risk_warning(sheets: Iterable[Sheet]) -> str:
    """Empty unless a sheet's help would lead a pupil through a form that invites a rude word."""
    helped = (ladder for sheet in sheets if sheet.help != "none" for ladder in sheet.ladders)
    hers = (ladder for ladder in helped if not ladder.is_from_library)
    words = {rung.word for ladder in hers for rung in ladder.to_find if not rung.safe_to_fill}
    if not words:
        return ""
    return _(
        "With one letter missing, these words could invite a rude guess: %(words)s. Their letters "
        "are not filled in. To be safe, avoid these words or choose another ladder."
    ) % {"words": ", ".join(sorted(words))}
