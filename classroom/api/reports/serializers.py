"""The shapes of answers, reports and the gradebook."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.serializers import (
    BooleanField,
    CharField,
    DateTimeField,
    IntegerField,
    ListField,
)

from classroom.api.spelling.serializers import MissedWordSerializer
from classroom.classes.membership import MAX_PUPILS
from classroom.kinds.climb import MAX_LADDER_WORDS
from classroom.models import Entry, Submission
from classroom.reports.marking import MAX_COMMENT, MAX_PAPER_TEXT
from classroom.reports.paper_sheets import MAX_PAPER_WORD, MAX_SHEET_LADDERS
from classroom.reports.progress import MAX_DAYS, Report
from classroom.reports.standings import WorkState
from ladders.phonics.registry import ALL_GRAPHEMES


class Shape(serializers.Serializer[Any]):
    pass


def _words(**options: Any) -> ListField:
    return ListField(child=CharField(allow_blank=True), **options)


class SubmissionSerializer(serializers.ModelSerializer[Submission]):
    position = IntegerField(source="puzzle.position")
    ladder = _words(help_text='From the start word; "" for a clue that is not answered.')
    faults = ListField(child=_words(), help_text="The fault codes of each word of the ladder.")
    lower = _words(help_text="Built upward from the end word, and not joined to the ladder.")
    lower_faults = ListField(child=_words())
    first_tries = _words(
        help_text='For each clued or dictated word of the ladder: right, wrong, hint or "".'
    )
    steps = IntegerField()
    par = IntegerField(source="puzzle.par")
    final_marks = IntegerField(help_text="The override if there is one, else the marks.")
    late = BooleanField()

    class Meta:
        model = Submission
        fields = (
            *("id", "assignment", "puzzle", "position", "pupil"),
            *("ladder", "faults", "first_tries", "valid", "steps", "par", "hints"),
            *("lower", "lower_faults"),
            *("marks", "full_marks", "override", "final_marks", "comment"),
            *("late", "on_paper", "reopened", "started_at", "active_at", "finished_at"),
        )


class LogEntrySerializer(serializers.ModelSerializer[Entry]):
    kind = CharField(help_text=", ".join(Entry.Kind.values))
    outcome = CharField(help_text=", ".join(Entry.Outcome.values))
    faults = _words(source="fault_codes")

    class Meta:
        model = Entry
        fields = (
            *("id", "kind", "outcome", "position", "word", "before", "faults"),
            *("upward", "on_paper", "received_at", "typed_at"),
        )


class TeachersMarkSerializer(Shape):
    override = IntegerField(
        min_value=0, required=False, allow_null=True, help_text="Up to full marks; null removes it."
    )
    comment = CharField(max_length=MAX_COMMENT, required=False, allow_blank=True)


class WhoseLadderSerializer(Shape):
    pupil = IntegerField()
    position = IntegerField(default=1, help_text="Which ladder of the assignment, from 1.")


class PupilsMarkSerializer(WhoseLadderSerializer, TeachersMarkSerializer):
    pass


class PaperAnswerSerializer(WhoseLadderSerializer):
    words = CharField(max_length=MAX_PAPER_TEXT, help_text="As written; ? for an empty rung.")
    replace = BooleanField(default=False, help_text="Needed where the pupil has worked online.")


class WrittenRungSerializer(Shape):
    rung = IntegerField(help_text="Its place in the key; the start word is 0.")
    word = CharField(max_length=MAX_PAPER_WORD, allow_blank=True, help_text="Blank if left empty.")


class WrittenLadderSerializer(Shape):
    position = IntegerField(help_text="Which ladder of the assignment, from 1.")
    rungs = ListField(
        child=WrittenRungSerializer(),
        max_length=MAX_LADDER_WORDS,
        required=False,
        help_text="Those that differ from the key.",
    )
    words = CharField(
        max_length=MAX_PAPER_TEXT,
        required=False,
        help_text="The whole ladder, in place of `rungs`.",
    )
    skip = BooleanField(default=False, help_text="Leaves this ladder as it is.")


class PaperSheetSerializer(Shape):
    ladders = ListField(
        child=WrittenLadderSerializer(),
        max_length=MAX_SHEET_LADDERS,
        required=False,
        help_text="A ladder that is not listed is all right: its key is stored as the answer.",
    )
    replace = BooleanField(default=False, help_text="Needed where the pupil has worked online.")


class MarkedSheetSerializer(Shape):
    submissions = SubmissionSerializer(many=True)


class OnlineWorkConflictSerializer(Shape):
    detail = CharField()


class RefusedWordSerializer(Shape):
    word = CharField()
    pupils = IntegerField()
    tries = IntegerField()
    faults = _words()
    blocked = BooleanField()
    acceptable = BooleanField(help_text="Whether accepting it can change a verdict.")


class AcceptedWordSerializer(Shape):
    word = CharField(max_length=40)
    for_class = BooleanField(default=False)


class ChangedAnswerSerializer(Shape):
    submission = SubmissionSerializer()
    marks_before = IntegerField()
    marks_after = IntegerField()


class ChangedAnswersSerializer(Shape):
    changes = ChangedAnswerSerializer(many=True)


class StandingSerializer(Shape):
    pupil = IntegerField(source="pupil.pk")
    name = CharField()
    state = CharField(source="state.value", help_text=", ".join(WorkState.values))
    position = IntegerField(source="current.position", help_text="The ladder being climbed.")
    submission = IntegerField(source="current.submission.pk", allow_null=True)
    steps = IntegerField()
    par = IntegerField(source="current.puzzle.par")
    refused_in_a_row = IntegerField()
    active_at = DateTimeField(allow_null=True)
    marks = IntegerField(allow_null=True)
    full_marks = IntegerField()
    late = BooleanField()


class RoutesQuerySerializer(Shape):
    position = IntegerField(required=False, help_text="The first ladder, if there is no such one.")


class ClassRoutesSerializer(Shape):
    position = IntegerField()
    still_answering = IntegerField(help_text="While pupils may answer a test, it has no routes.")
    ladders = ListField(child=_words())


class PeriodQuerySerializer(Shape):
    days = IntegerField(
        min_value=1, max_value=MAX_DAYS, required=False, help_text="Only what was set since then."
    )


class TallySerializer(Shape):
    tries = IntegerField()
    wrong = IntegerField()


class PositionTallySerializer(TallySerializer):
    box = IntegerField(help_text="The letter or grapheme that changed, from 0.")


class ReportScoreSerializer(Shape):
    ladders = IntegerField(help_text="Finished, or with the teacher's mark.")
    marks = IntegerField()
    full_marks = IntegerField(help_text="Of the assignments that were started.")
    percent = IntegerField(allow_null=True)
    hints = IntegerField()
    unfinished = IntegerField(help_text="Ladders of those assignments that are still to finish.")
    late = IntegerField(help_text="Ladders that were worked on after the due time.")


class ReportResultSerializer(Shape):
    assignment = IntegerField(source="assignment.pk")
    title = CharField(source="assignment.title")
    set_at = DateTimeField()
    score = ReportScoreSerializer()
    class_percent = IntegerField(allow_null=True)


class ConfusionSerializer(Shape):
    wanted = CharField()
    given = CharField()
    times = IntegerField()
    pupils = ListField(child=IntegerField(), source="pupil_ids")


class FiguresSerializer(Shape):
    score = ReportScoreSerializer()
    words = TallySerializer()
    faults = serializers.DictField(child=IntegerField(), help_text="How often, by fault code.")
    confusions = ConfusionSerializer(many=True)


class ReportSerializer(FiguresSerializer):
    results = ReportResultSerializer(many=True)
    missed_words = MissedWordSerializer(many=True, help_text="In spelling sets.")
    positions = serializers.SerializerMethodField()
    vowels = TallySerializer()
    consonants = TallySerializer()

    @extend_schema_field(PositionTallySerializer(many=True))
    def get_positions(self, report: Report) -> list[dict[str, int]]:
        return [{"box": box, **vars(tally)} for box, tally in sorted(report.by_box.items())]


class ReportPupilSerializer(FiguresSerializer):
    pupil = IntegerField(source="pupil.pk")
    name = CharField()


class ClassReportSerializer(ReportSerializer):
    pupils = ReportPupilSerializer(many=True)


class FollowUpSerializer(Shape):
    pupils = ListField(child=IntegerField(), min_length=1, max_length=MAX_PUPILS)
    graphemes = ListField(
        child=CharField(max_length=8), min_length=1, max_length=len(ALL_GRAPHEMES)
    )


class FollowUpMadeSerializer(Shape):
    assignment = IntegerField(source="pk", help_text="A draft, whose chains a job is finding.")


class GradeSerializer(Shape):
    assignment = IntegerField()
    marks = IntegerField(allow_null=True, help_text="Null until the pupil starts.")
    full_marks = IntegerField()
    finished = BooleanField()
    late = BooleanField()


class GradebookLineSerializer(Shape):
    pupil = IntegerField(source="pupil.pk")
    first_name = CharField(source="pupil.first_name")
    last_name = CharField(source="pupil.last_name", allow_blank=True)
    school_id = CharField(source="pupil.school_id", allow_blank=True)
    grades = GradeSerializer(many=True)
    marks = IntegerField()
    full_marks = IntegerField(help_text="Of the assignments that were started.")
    percent = IntegerField(allow_null=True)
