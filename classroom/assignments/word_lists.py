"""Teachers' own word lists: taking one in, offering it to all, and letting it go."""

from typing import IO

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.models import Teacher, WordList
from classroom.wording import say
from ladders import BadInput, Message, read_word_list
from ladders.wordlists import MAX_BYTES, REASONS

MAX_LISTS = 50


def pasted_or_uploaded(text: str, file: IO[bytes] | None) -> bytes | str:
    if bool(text) == bool(file):
        raise ValidationError(_("Either paste the words or choose a file."))
    return file.read(MAX_BYTES + 1) if file else text


def import_word_list(teacher: Teacher, name: str, language: str, data: bytes | str) -> WordList:
    if WordList.objects.filter(owner=teacher, deleted_at=None).count() >= MAX_LISTS:
        message = _("You can keep %(limit)s word lists. Delete one first.")
        raise ValidationError(message % {"limit": MAX_LISTS})
    try:
        report = read_word_list(data, language)
    except BadInput as error:
        raise ValidationError(say(error.message)) from error
    if len(report.words) < 2:
        reasons = [say(entry.message) for entry in report.left_out[:3]]
        raise ValidationError([_("A list needs at least two words of 2 to 15 letters."), *reasons])
    entries = [
        {"entry": "".join(filter(str.isprintable, each.entry)), "reason": each.reason}
        for each in report.left_out
    ]
    return WordList.objects.create(
        owner=teacher,
        name=name,
        language=language,
        words="\n".join(report.words),
        word_count=len(report.words),
        left_out={"counts": report.left_out_counts, "entries": entries, "blocked": report.blocked},
    )


def left_out_entries(teacher: Teacher, word_list: WordList) -> list[dict[str, str]]:
    """The first entries that the import passed over, each with its reason as a sentence."""
    if word_list.owner_id != teacher.pk:  # they may be anything that its owner had in the file
        return []
    return [
        {**each, "why": say(Message(REASONS[each["reason"]], each))}
        for each in word_list.left_out.get("entries", ())
    ]


def may_manage(teacher: Teacher, word_list: WordList) -> bool:
    return word_list.owner_id == teacher.pk or (teacher.is_admin and word_list.offered_to_all)


def delete_word_list(word_list: WordList) -> None:
    """Assignments that use it go on working. Its words go when the last of them has."""
    WordList.objects.filter(pk=word_list.pk).update(deleted_at=timezone.now())


def forget_unused_word_lists() -> None:
    unwanted = Q(deleted_at__isnull=False) | Q(owner=None, offered_to_all=False)
    WordList.objects.filter(unwanted, assignments=None).only("pk").delete()
