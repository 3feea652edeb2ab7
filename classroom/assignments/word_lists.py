"""Teachers' own word lists: taking one in, offering it to all, and letting it go."""

from datetime import timedelta
from typing import IO

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.jobs.kinds import JobFailed, Progress
from classroom.jobs.queue import enqueue
from classroom.languages import say
from classroom.models import Job, Teacher, WordList, WordListPart
from classroom.models.batches import delete_in_batches, short_transaction
from classroom.models.word_lists import AS_GIVEN
from ladders import BadInput, Message, WordListReport, read_word_list
from ladders.grades import grading
from ladders.imports.word_lists import MAX_BYTES, REASONS
from ladders.stored_lexicon import sorted_texts

MAX_LISTS = 50
BYTES_AT_ONCE = 100_000  # more is left to a job
PIECE_SIZE = 250_000  # bytes or characters in one row, and so in one transaction
UNREADY_KEPT = timedelta(days=7)


def pasted_or_uploaded(text: str, file: IO[bytes] | None) -> bytes | str:
    if bool(text) == bool(file):
        raise ValidationError(_("Either paste the words or choose a file."))
    return file.read(MAX_BYTES + 1) if file else text


def import_word_list(teacher: Teacher, name: str, language: str, data: bytes | str) -> WordList:
    """Read and store the list, however long that takes."""
    _require_room(teacher)
    report = _read(data, language, lambda done: None)
    word_list = _unready_list(teacher, name, language)
    _store(word_list, report, lambda done: None)
    return word_list


def import_word_list_soon(
    teacher: Teacher, name: str, language: str, data: bytes | str
) -> WordList:
    """Import a short list at once. A long one is not ready until its job has run."""
    if not BYTES_AT_ONCE < len(data) <= MAX_BYTES:  # too long a one is refused unread
        return import_word_list(teacher, name, language, data)
    _require_room(teacher)
    word_list = _unready_list(teacher, name, language)
    content = data.encode() if isinstance(data, str) else data
    for at in range(0, len(content), PIECE_SIZE):
        with short_transaction():
            word_list.uploads.create(content=content[at : at + PIECE_SIZE])
    payload = {"word_list": word_list.pk, "pasted": isinstance(data, str)}
    enqueue("word_list", payload, teacher=teacher)
    return word_list


def store_words(teacher: Teacher, name: str, language: str, words: list[str]) -> WordList:
    """A list of words that have been read and checked already."""
    _require_room(teacher)
    blocked = len(grading(language).blocked.intersection(words))
    word_list = _unready_list(teacher, name, language)
    _store(word_list, WordListReport(words, [], {}, blocked), lambda done: None)
    return word_list


def import_job(job: Job, progress: Progress) -> None:
    word_list = WordList.objects.filter(pk=job.payload["word_list"], deleted_at=None).first()
    if word_list is None:
        return
    if not word_list.is_ready:
        pasted = pasted_text(word_list, job)
        data = pasted or word_list.upload
        if not data:  # the administrator has asked for another try
            raise JobFailed(_("The file was refused, and has not been kept. Choose it again."))
        try:
            report = _read(data, word_list.language, lambda done: progress(0.9 * done))
        except ValidationError as refusal:
            if not pasted:  # she has the file still, but perhaps not what she pasted
                delete_in_batches(word_list.uploads.all(), size=1)
            raise JobFailed(" ".join(refusal.messages)) from refusal
        _store(word_list, report, lambda done: progress(0.9 + 0.1 * done))
    delete_in_batches(word_list.uploads.all(), size=1)


def job_of(word_list: WordList) -> Job | None:
    return Job.objects.filter(kind="word_list", payload__word_list=word_list.pk).first()


def pasted_text(word_list: WordList, job: Job) -> str:
    return word_list.upload.decode() if job.payload["pasted"] else ""


def _require_room(teacher: Teacher) -> None:
    if WordList.objects.filter(owner=teacher, deleted_at=None).count() >= MAX_LISTS:
        message = _("You can keep %(limit)s word lists. Delete one first.")
        raise ValidationError(message % {"limit": MAX_LISTS})


def _unready_list(teacher: Teacher, name: str, language: str) -> WordList:
    return teacher.word_lists.create(name=name, language=language, word_count=0, is_ready=False)


def _read(data: bytes | str, language: str, progress: Progress) -> WordListReport:
    try:
        report = read_word_list(data, language, progress=progress)
    except BadInput as error:
        raise ValidationError(say(error.message)) from error
    if len(report.words) < 2:
        reasons = [*dict.fromkeys(say(entry.message) for entry in report.left_out)][:3]
        raise ValidationError([_("A list needs at least two words of 2 to 15 letters."), *reasons])
    return report


def _store(word_list: WordList, report: WordListReport, progress: Progress) -> None:
    texts = {AS_GIVEN: "\n".join(report.words), **sorted_texts(report.words)}
    parts = [
        WordListPart(word_list=word_list, length=length, number=n, text=text[at : at + PIECE_SIZE])
        for length, text in texts.items()
        for n, at in enumerate(range(0, len(text), PIECE_SIZE))
    ]
    for done, part in enumerate(parts):
        progress(done / len(parts))
        with short_transaction():  # an earlier attempt may have stored the part
            WordListPart.objects.bulk_create([part], ignore_conflicts=True)
    entries = [
        {"entry": "".join(filter(str.isprintable, each.entry)), "reason": each.reason}
        for each in report.left_out
    ]
    counts = report.left_out_counts
    word_list.left_out = {"counts": counts, "entries": entries, "blocked": report.blocked}
    word_list.word_count, word_list.is_ready = len(report.words), True
    word_list.save(update_fields=["left_out", "word_count", "is_ready"])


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
    if job := job_of(word_list):
        job.delete()  # which stops it


def forget_unused_word_lists() -> None:
    unwanted = Q(deleted_at__isnull=False) | Q(owner=None, offered_to_all=False)
    unwanted |= Q(is_ready=False, created_at__lt=timezone.now() - UNREADY_KEPT)
    for word_list in WordList.objects.filter(unwanted, assignments=None, relays=None).only("pk"):
        delete_in_batches(word_list.parts.all(), size=1)
        delete_in_batches(word_list.uploads.all(), size=1)
        word_list.delete()
