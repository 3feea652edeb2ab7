"""Pupils' answers: a log of entries, and the state that follows from it."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from classroom.kinds.set_words import right_at_first_try
from classroom.models.assignments import Assignment, Puzzle
from classroom.models.pupils import Pupil
from classroom.models.tokens import new_token

# Finished, or given a mark by the teacher.
SETTLED = models.Q(finished_at__isnull=False) | models.Q(override__isnull=False)


class SubmissionQuerySet(models.QuerySet["Submission"]):
    def visible_to(self, user: object) -> "SubmissionQuerySet":
        """A pupil keeps a ladder once opened, even if its audience or its times then change."""
        if isinstance(user, Pupil):
            return self.filter(pupil=user, assignment__deleted_at=None)
        return self.filter(assignment__in=Assignment.objects.visible_to(user))


class Submission(models.Model):
    """One pupil's work on one puzzle. It exists once the pupil opens it or a teacher marks it."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="submissions")
    puzzle = models.ForeignKey(Puzzle, models.RESTRICT, related_name="submissions")
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="submissions")
    # Lets a browser deliver waiting words after the pupil has signed out. It reads nothing.
    ticket = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    opened = models.BooleanField(default=True)  # by the pupil; else it only holds a teacher's mark
    # Words of a test, by their dictionary spelling, that the pupil typed with other accents.
    typed = models.JSONField(default=dict)

    # These follow from the entries, and are kept here so that no page replays a log.
    ladder = models.JSONField(default=list)  # from the start word; "" for an unanswered clue
    faults = models.JSONField(default=list)  # a list of codes for each word of the ladder
    # Built upward from the end word, which is not among them, until they join the ladder.
    lower = models.JSONField(default=list)
    lower_faults = models.JSONField(default=list)
    first_tries = models.JSONField(default=list)  # with set words: a FirstTry for each word
    valid = models.BooleanField(default=False)
    marks = models.PositiveSmallIntegerField(default=0)
    full_marks = models.PositiveSmallIntegerField()
    hints = models.PositiveSmallIntegerField(default=0)
    hint_detour = models.PositiveSmallIntegerField(default=0)  # steps over par that cost no mark
    refused_in_a_row = models.PositiveSmallIntegerField(default=0)
    revision = models.PositiveIntegerField(default=0)  # rises with each entry and each re-marking
    last_client_id = models.CharField(max_length=40, blank=True)
    started_at = models.DateTimeField(null=True)
    active_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)
    # The pupil may go on. Until they do, it stays finished as it was.
    reopened = models.BooleanField(default=False)

    on_paper = models.BooleanField(default=False)
    override = models.PositiveSmallIntegerField(null=True, blank=True)
    comment = models.CharField(max_length=1000, blank=True)

    objects = SubmissionQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["puzzle", "pupil"], name="one_submission_a_puzzle")
        ]

    def get_absolute_url(self) -> str:
        return reverse("submission", args=[self.pk])

    @property
    def final_marks(self) -> int:
        return self.marks if self.override is None else self.override

    @property
    def closed(self) -> bool:
        """Whether the pupil can no longer change it."""
        return self.finished_at is not None and not self.reopened

    @property
    def right_at_first_try(self) -> int:
        return right_at_first_try(self.first_tries, self.ladder, self.faults)

    @property
    def steps(self) -> int:
        return sum(1 for word in self.ladder[1:] if word) + len(self.lower)

    @property
    def late(self) -> bool:
        """By the server's clock, and the pupil's due time as it stands. Paper is never late."""
        if self.started_at is None or self.on_paper:
            return False
        due_at = self.assignment.due_for(self.pupil_id)
        return due_at is not None and (self.finished_at or self.active_at) > due_at


class EntryQuerySet(models.QuerySet["Entry"]):
    def visible_to(self, user: object) -> "EntryQuerySet":
        """Only teachers: during a test, the log holds verdicts that a pupil must not see."""
        if isinstance(user, Pupil):
            return self.none()
        return self.filter(submission__assignment__in=Assignment.objects.visible_to(user))


class Entry(models.Model):
    """One thing that happened on a ladder."""

    class Kind(models.TextChoices):
        WORD = "word"
        BACK = "back"
        HINT = "hint"
        HAND_IN = "hand_in"
        REOPEN = "reopen"  # by a teacher

    class Outcome(models.TextChoices):
        APPLIED = "applied"
        REFUSED = "refused"
        SET_ASIDE = "set_aside"  # kept, but not counted

    submission = models.ForeignKey(
        Submission, models.CASCADE, related_name="entries", db_index=False
    )
    client_id = models.CharField(max_length=40)
    kind = models.CharField(max_length=7, choices=Kind)
    outcome = models.CharField(max_length=9, choices=Outcome, default=Outcome.APPLIED)
    position = models.PositiveSmallIntegerField(default=0)  # in the ladder; the start is 0
    upward = models.BooleanField(default=False)  # then the position counts from the end word
    word = models.CharField(max_length=40, blank=True)
    before = models.CharField(max_length=40, blank=True)  # the word it was compared with
    faults = models.CharField(max_length=120, blank=True)  # codes, separated by spaces
    # For reports: the box that the pupil changed (or, with set words, had to), from 0.
    changed_box = models.PositiveSmallIntegerField(null=True)
    changed_vowel = models.BooleanField(null=True)
    # Of a hint: the steps that its way adds. Stored like a verdict, so that no replay searches.
    hint_detour = models.PositiveSmallIntegerField(default=0)
    on_paper = models.BooleanField(default=False)
    received_at = models.DateTimeField(default=timezone.now)
    typed_at = models.DateTimeField(null=True)  # by the browser's clock; it decides nothing

    objects = EntryQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["submission", "client_id"], name="one_entry_an_id")
        ]

    @property
    def fault_codes(self) -> list[str]:
        return self.faults.split()


class ForwardedTicket(models.Model):
    """The ticket of an answer that was folded into another when two pupils were merged.

    Words that bear it may still wait in a tablet's outbox.
    """

    ticket = models.CharField(max_length=32, unique=True, editable=False)
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="forwarded_tickets")
    same_ladder = models.BooleanField()  # two pupils' own ladders differ
