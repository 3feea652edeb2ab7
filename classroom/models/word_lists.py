"""Teachers' own word lists."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classroom.models.ordering import FilingKey
from classroom.models.teachers import Teacher

AS_GIVEN = 0  # the `length` of the parts that hold all the words, in their teacher's order


class WordListQuerySet(models.QuerySet["WordList"]):
    def visible_to(self, user: object, *, unready: bool = False) -> "WordListQuerySet":
        """A teacher's own and the shared lists. With `unready`, also unread and refused ones."""
        if not isinstance(user, Teacher):
            return self.none()
        mine_or_offered = models.Q(owner=user) | models.Q(offered_to_all=True)
        lists = self.filter(mine_or_offered, deleted_at=None)
        return lists if unready else lists.filter(is_ready=True)


class WordList(models.Model):
    """A teacher's own word list. Its words never change, and it stays while assignments use it."""

    owner = models.ForeignKey(Teacher, models.SET_NULL, null=True, related_name="word_lists")
    name = models.CharField(_("Name"), max_length=100)
    language = models.CharField(
        _("Language"), max_length=2, choices=settings.LANGUAGES, default="en"
    )
    is_ready = models.BooleanField(default=True, editable=False)  # all its parts are stored
    word_count = models.PositiveIntegerField(editable=False)
    # What the import passed over: "counts" by reason, the first "entries", and the "blocked" count.
    left_out = models.JSONField(default=dict, editable=False)
    offered_to_all = models.BooleanField(_("Offer it to all teachers"), default=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    deleted_at = models.DateTimeField(null=True, editable=False)

    objects = WordListQuerySet.as_manager()

    class Meta:
        ordering = [FilingKey("name"), "pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def words(self) -> str:
        """All of the list's words, one a line."""
        return self.text_of(AS_GIVEN)

    @property
    def upload(self) -> bytes:
        """The file or paste that the list is read from. It is kept until that is done."""
        return b"".join(self.uploads.order_by("pk").values_list("content", flat=True))

    def first_words(self, count: int) -> list[str]:
        text = self.parts.get(length=AS_GIVEN, number=0).text
        return text.split(maxsplit=count)[:count]

    def text_of(self, length: int) -> str:
        parts = self.parts.filter(length=length).order_by("number")
        return "".join(parts.values_list("text", flat=True))


class WordListPart(models.Model):
    """A piece of the text that `file_words` makes of a list's words of one folded length.

    A rung reads one length only, and a piece is small enough to be written during a lesson.
    """

    word_list = models.ForeignKey(WordList, models.CASCADE, related_name="parts")
    length = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    text = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["word_list", "length", "number"], name="each_part_of_a_list_once"
            )
        ]


class WordListUpload(models.Model):
    """A piece of the file or paste that waits for a worker, which shares no disk with the web."""

    word_list = models.ForeignKey(WordList, models.CASCADE, related_name="uploads")
    content = models.BinaryField()
