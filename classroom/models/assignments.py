"""Assignments, and the puzzles that they freeze."""

from datetime import date, datetime
from functools import cached_property

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Now
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classroom.display.board import HelpLevel as HelpLevel
from classroom.kinds import CARROLL, KIND_CHOICES, KINDS
from classroom.kinds.base import Kind
from classroom.models.classes import BEING_ERASED, LEXICON_CHOICES, Group, SchoolClass
from classroom.models.ordering import FilingKey
from classroom.models.pupils import Pupil, PupilQuerySet
from classroom.models.series import Series
from classroom.models.solutions import Pending, Recipe, SearchResult, read_part, with_part
from classroom.models.teachers import Teacher
from classroom.models.tokens import new_token
from classroom.models.word_lists import WordList
from ladders import Rules, load_lexicon

LEVEL_CHOICES = [
    ("early", _("Early words (ages 6 to 8)")),
    ("everyday", _("Everyday words (up to age 11)")),
    ("common", _("Common words")),
    ("all", _("All words")),
]


class AssignmentQuerySet(models.QuerySet["Assignment"]):
    def visible_to(self, user: object, *, deleted: bool = False) -> "AssignmentQuerySet":
        """A teacher sees all of her classes' (with `deleted`, her bin); a pupil, the open ones."""
        if not isinstance(user, Pupil):
            classes = SchoolClass.objects.visible_to(user)
            state = Q(deleted_at__gt=BEING_ERASED) if deleted else Q(deleted_at=None)
            return self.filter(state, school_class__in=classes)
        in_a_group = Group.objects.filter(pupils=user, assignments=OuterRef("pk"))
        by_name = Pupil.objects.filter(pk=user.pk, assignments=OuterRef("pk"))
        return self.filter(
            Q(whole_class=True) | Exists(in_a_group) | Exists(by_name),
            Q(opens_at=None) | Q(opens_at__lte=Now()),
            school_class=user.school_class_id,
            assigned_at__isnull=False,
            deleted_at=None,
        )


class Assignment(models.Model):
    class Mode(models.TextChoices):
        PRACTICE = "practice", _("Practice: a verdict on each rung")
        TEST = "test", _("Test: marked at hand-in")

    class KeyRelease(models.TextChoices):
        HIDDEN = "hidden", _("Not until I say so")
        AFTER_HAND_IN = "after_hand_in", _("When the pupil has finished the ladder")
        AFTER_DUE = "after_due", _("After the due time, to pupils who have finished")
        NOW = "now", _("Now")

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="assignments")
    series = models.ForeignKey(
        Series, models.SET_NULL, null=True, editable=False, related_name="assignments"
    )
    title = models.CharField(_("Title"), max_length=120)
    note = models.CharField(_("Note to pupils"), max_length=500, blank=True)
    kind = models.CharField(max_length=10, choices=KIND_CHOICES, default=CARROLL.name)

    lexicon = models.CharField(_("Word list"), max_length=5, choices=LEXICON_CHOICES, default="en")
    # Takes the lexicon's place; `lexicon` then holds the list's language.
    word_list = models.ForeignKey(
        WordList, models.PROTECT, null=True, blank=True, related_name="assignments"
    )
    level = models.CharField(
        _("Accept in answers"), max_length=8, choices=LEVEL_CHOICES, default="all"
    )
    keep_accents = models.BooleanField(_("Accents count as letters of their own"), default=False)
    prefer_everyday = models.BooleanField(_("Prefer everyday words in the key"), default=True)
    avoid = models.JSONField(_("Words to avoid"), default=list, blank=True)
    allowed = models.JSONField(_("Allowed words"), default=list, blank=True)
    moves = models.JSONField(_("Extra moves"), default=list, blank=True)
    graphemes = models.JSONField(_("Graphemes taught so far"), default=list, blank=True)
    # The phonics lesson that the graphemes came from, and what else it says of the words to use.
    lesson = models.CharField(max_length=60, blank=True, default="")
    blends = models.BooleanField(null=True, editable=False)
    held_back = models.JSONField(default=list, editable=False)
    hide_end = models.BooleanField(_("Hide the end word"), default=False)
    reading_steps = models.BooleanField(_("Every second word is read, not spelt"), default=False)
    missed_words_return = models.BooleanField(
        _("Bring back the words that each pupil missed"),
        default=True,
        help_text=_("Up to 10 from earlier sets, for that pupil alone, until they are right."),
    )

    mode = models.CharField(_("Mode"), max_length=8, choices=Mode, default=Mode.PRACTICE)
    hints = models.BooleanField(_("Pupils may ask for hints"), default=True)
    help_level = models.CharField(
        _("Help"), max_length=4, choices=HelpLevel, default=HelpLevel.NONE
    )
    group_help = models.JSONField(default=dict, blank=True)  # a group's id -> its help level
    strict_marks = models.BooleanField(_("Carroll's strict marks"), default=False)
    # Off only for set words that were first answered under Carroll's marks, so that those stand.
    marks_per_word = models.BooleanField(default=True, editable=False)
    key_release = models.CharField(
        _("Pupils may see the key"), max_length=13, choices=KeyRelease, default=KeyRelease.HIDDEN
    )
    # What "Hide the key again" goes back to.
    key_release_before = models.CharField(
        max_length=13, choices=KeyRelease, default=KeyRelease.HIDDEN, editable=False
    )
    own_ladders = models.BooleanField(_("A different ladder for each pupil"), default=False)

    whole_class = models.BooleanField(default=True)
    groups = models.ManyToManyField(Group, related_name="assignments", blank=True)
    pupils = models.ManyToManyField(Pupil, related_name="assignments", blank=True)
    opens_at = models.DateTimeField(_("Opens"), null=True, blank=True)
    due_at = models.DateTimeField(_("Due"), null=True, blank=True)

    # Of a copy that was made by assigning to several classes at once, so that it is made only once.
    copy_of = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="copies"
    )

    # Printed on worksheets as a QR code. It leads here and signs nobody in.
    link_token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    assigned_at = models.DateTimeField(null=True, editable=False)  # a draft until then
    deleted_at = models.DateTimeField(null=True, editable=False)

    objects = AssignmentQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at", "-pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("assignment", args=[self.pk])

    @property
    def is_test(self) -> bool:
        return self.mode == self.Mode.TEST

    @property
    def day(self) -> date | None:
        """The day on which it opens, by the class's clock."""
        return self.opens_at and timezone.localdate(self.opens_at, self.school_class.zone)

    @property
    def ladder_kind(self) -> Kind:
        return KINDS[self.kind]

    @property
    def display_rules(self) -> Rules:
        """Enough to show its words with their capitals, at no query. Not for marking."""
        moves = self.ladder_kind.own_moves
        return Rules(load_lexicon(self.lexicon), fold_diacritics=False, moves=moves)

    @property
    def shows_partial_marks(self) -> bool:
        """Whether a ladder with faults is partly right, since each word earns a mark."""
        return self.marks_per_word and not self.ladder_kind.any_route

    @cached_property
    def _own_due_times(self) -> dict[int, datetime]:
        return dict(self.extensions.values_list("pupil", "due_at"))

    def due_for(self, pupil_id: int) -> datetime | None:
        """The due time, or the pupil's own if she was given longer."""
        return self.due_at and max(self.due_at, self._own_due_times.get(pupil_id, self.due_at))

    def audience(self) -> PupilQuerySet:
        """The pupils of the class that it is meant for."""
        in_class = Pupil.objects.present().filter(school_class=self.school_class_id)
        if self.whole_class:
            return in_class
        in_a_group = Group.objects.filter(pupils=OuterRef("pk"), assignments=self)
        return in_class.filter(Exists(in_a_group) | Q(pk__in=self.pupils.all()))

    def help_level_for(self, pupil: Pupil) -> str:
        """The most help that one of the pupil's groups is given, else the assignment's."""
        groups = pupil.groups.all() if self.group_help else []
        levels = [self.group_help[str(g.pk)] for g in groups if str(g.pk) in self.group_help]
        return str(max(levels, key=HelpLevel.values.index, default=self.help_level))


class PuzzleQuerySet(models.QuerySet["Puzzle"]):
    def visible_to(self, user: object) -> "PuzzleQuerySet":
        puzzles = self.filter(assignment__in=Assignment.objects.visible_to(user))
        return puzzles.set_for(user) if isinstance(user, Pupil) else puzzles

    def set_for(self, pupil: Pupil) -> "PuzzleQuerySet":
        """Those that this pupil is to answer."""
        shared = Q(pupil=None, assignment__own_ladders=False)
        return self.filter(shared | Q(pupil=pupil), status=Puzzle.Status.READY)


class Puzzle(models.Model):
    """One ladder of an assignment.

    With `own_ladders`, the rows without a pupil are the patterns: each pupil is dealt a row of the
    same position, length and par.
    """

    class Status(models.TextChoices):
        SOLVING = "solving"
        READY = "ready"
        IMPOSSIBLE = "impossible"
        UNCLUED = "unclued"  # has its key, and waits for the teacher's clues
        HELD = "held"  # complete, and waits for the teacher to release it

    MISSED_WORDS_POSITION = 21  # of a pupil's own list, after any ladder that a teacher sets

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="puzzles")
    pupil = models.ForeignKey(Pupil, models.CASCADE, null=True, related_name="own_puzzles")
    position = models.PositiveSmallIntegerField()  # from 1
    status = models.CharField(max_length=10, choices=Status, default=Status.SOLVING)
    start = models.CharField(max_length=30)
    end = models.CharField(max_length=30)
    key = models.JSONField(default=list)  # start and end included
    clues = models.JSONField(default=list)  # one for each word after the start
    # The teacher typed the key, so it stands whatever the rules say of its words and steps.
    typed = models.BooleanField(default=False)
    names = models.JSONField(default=list)  # the words of the key that keep a capital
    splits = models.JSONField(default=dict)  # the teacher's own sound boxes, by word
    solution = models.JSONField(default=dict)  # use `result`, `recipe` and `pending`
    # Added or swapped in after the assignment was assigned, and not released yet.
    unread = models.BooleanField(default=False)
    # What edits did to it, until the teacher has taken note: the key that it had, and the ids of
    # the pupils whose own ladders were dealt again.
    previous_key = models.JSONField(default=list)
    redealt = models.JSONField(default=list)

    objects = PuzzleQuerySet.as_manager()
    # Slow to read, and of no use in answering or marking.
    EDITING_FIELDS = ("solution", "previous_key", "redealt")

    class Meta:
        ordering = ["position", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["assignment", "pupil", "position"], name="one_own_puzzle_a_position"
            ),
            models.UniqueConstraint(
                fields=["assignment", "position"],
                condition=Q(pupil=None),
                name="one_shared_puzzle_a_position",
            ),
        ]

    @property
    def result(self) -> SearchResult:
        return read_part(SearchResult, self.solution)

    @result.setter
    def result(self, result: SearchResult) -> None:
        self.solution = with_part(self.solution, result)

    @property
    def recipe(self) -> Recipe:
        return read_part(Recipe, self.solution)

    @recipe.setter
    def recipe(self, recipe: Recipe) -> None:
        self.solution = with_part(self.solution, recipe)

    @property
    def pending(self) -> Pending:
        return read_part(Pending, self.solution)

    @pending.setter
    def pending(self, pending: Pending) -> None:
        self.solution = with_part(self.solution, pending)

    @property
    def par(self) -> int | None:
        return len(self.key) - 1 if self.key else None

    @property
    def is_missed_words(self) -> bool:
        return self.position == self.MISSED_WORDS_POSITION

    @property
    def list_name(self) -> str:
        """What a ladder without a start word is called."""
        return str(_("Words to try again") if self.is_missed_words else _("Hear and spell"))

    @property
    def is_complete(self) -> bool:
        """Whether it has its key and every clue."""
        return self.status in (self.Status.READY, self.Status.HELD)

    @property
    def was_changed(self) -> bool:
        return bool(self.previous_key or self.redealt)


class ClueQuerySet(models.QuerySet["Clue"]):
    def visible_to(self, user: object) -> "ClueQuerySet":
        return self.filter(teacher=user) if isinstance(user, Teacher) else self.none()


class Clue(models.Model):
    """A teacher's own clue for a word, kept for her next ladder."""

    teacher = models.ForeignKey(Teacher, models.CASCADE, related_name="clues")
    language = models.CharField(max_length=2, choices=settings.LANGUAGES)
    word = models.CharField(max_length=30)
    text = models.CharField(max_length=160)

    objects = ClueQuerySet.as_manager()

    class Meta:
        ordering = [FilingKey("word"), "pk"]
        constraints = [
            models.UniqueConstraint(fields=["teacher", "language", "word"], name="one_clue_a_word")
        ]
