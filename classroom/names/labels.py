"""Telling pupils apart on a screen. Pass the whole class, so that the labels stay the same."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from classroom.models import Pupil
from classroom.names.parsing import core_words, plain

MOST_LETTERS_SHOWN = 3


def short_names(pupils: Iterable[Pupil]) -> dict[int, str]:
    """Labels for whoever has the class code: the first name, and as little surname as will do."""
    everyone = list(pupils)
    labels = {pupil.pk: pupil.first_name for pupil in everyone}
    for letters in range(1, MOST_LETTERS_SHOWN + 1):
        for namesakes in _sharing(everyone, lambda pupil: labels[pupil.pk]):
            if letters == 1 or len({plain(pupil.last_name) for pupil in namesakes}) > 1:
                labels.update({pupil.pk: _abbreviated(pupil, letters) for pupil in namesakes})
    for namesakes in _sharing(everyone, lambda pupil: labels[pupil.pk]):
        labels.update({p.pk: f"{labels[p.pk]} ({n})" for n, p in enumerate(namesakes, 1)})
    return labels


def distinct_names(pupils: Iterable[Pupil]) -> dict[int, str]:
    """Labels for teachers: the full name, and for namesakes the school id or a number."""
    everyone = list(pupils)
    labels = {pupil.pk: pupil.full_name for pupil in everyone}
    for namesakes in _sharing(everyone, lambda pupil: pupil.full_name):
        by_id = len({pupil.school_id for pupil in namesakes} - {""}) == len(namesakes)
        for number, pupil in enumerate(namesakes, 1):
            labels[pupil.pk] += f" ({pupil.school_id if by_id else number})"
    return labels


def _sharing(pupils: list[Pupil], label: Callable[[Pupil], str]) -> list[list[Pupil]]:
    """The sets of pupils whose labels read alike, each in the order they were enrolled."""
    groups = defaultdict(list)
    for pupil in sorted(pupils, key=lambda pupil: pupil.pk):
        groups[plain(label(pupil))].append(pupil)
    return [group for group in groups.values() if len(group) > 1]


def _abbreviated(pupil: Pupil, letters: int) -> str:
    words = core_words(pupil.last_name) or pupil.last_name.split()
    if not words:
        return pupil.first_name
    shown = max(1, min(letters, len(words[0]) - 1))
    return f"{pupil.first_name} {words[0][:shown]}."
