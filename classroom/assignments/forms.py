"""The forms of an assignment's pages. They read what was typed; options.py judges it."""

import re
from datetime import date, datetime, time
from typing import TYPE_CHECKING, Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.assignments.clues import MAX_CLUE_LENGTH
from classroom.assignments.fields.base import ACCENTED_LEXICONS
from classroom.assignments.lessons import lesson_of, lesson_of_class, schemes_for
from classroom.assignments.locks import FROZEN_RULES, LESSON_FIELDS
from classroom.assignments.picker import LadderRequestForm, WordRulesForm
from classroom.assignments.rules import usual_moves_of
from classroom.assignments.times import wall_clock
from classroom.models import Assignment, HelpLevel, Teacher, WordList
from classroom.models.classes import LEXICON_CHOICES
from classroom.names.labels import distinct_names

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

CLUE_FIELD = re.compile(r"clue-([0-9]{1,15})-(.+)")
PLAIN_OPTIONS = (
    "title",
    "note",
    "level",
    "avoid",
    "keep_accents",
    "prefer_everyday",
    "moves",
    "hide_end",
    "mode",
    "hints",
    "help_level",
    "strict_marks",
    "key_release",
    "own_ladders",
    "opens_at",
    "due_at",
)
# Which fold of the form holds each option that may start from her last choice.
FOLDED = {
    "own_ladders": "audience",
    **dict.fromkeys(("mode", "hints", "help_level", "strict_marks", "key_release"), "marks"),
    **dict.fromkeys(("level", "prefer_everyday", "moves"), "words"),
}


def _model_field(name: str, **kwargs: Any) -> Any:
    return Assignment._meta.get_field(name).formfield(**kwargs)  # type: ignore[union-attr]


class WallClockInput(forms.MultiWidget):
    """A day and a time of day. A browser sends nothing of a half-filled datetime-local input."""

    use_fieldset = False

    def __init__(self, time_label: "StrOrPromise") -> None:
        day = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
        clock = forms.TimeInput({"type": "time", "aria-label": time_label}, format="%H:%M")
        super().__init__({"": day, "time": clock})
        self.template_name = "assignments/wall_clock.html"

    def use_required_attribute(self, initial: Any) -> bool:
        return False  # a browser would ask for the time of day too

    def id_for_label(self, id_: str) -> str:
        return f"{id_}_0"

    def decompress(self, value: datetime | None) -> list[Any]:
        return [value.date(), value.time()] if value else [None, None]

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        day, clock = super().value_from_datadict(data, files, name)
        # The day's field may also hold both, as in 2030-05-01T15:30.
        day, *its_clock = re.split("[T ]", (day or "").strip(), maxsplit=1)
        return [day, clock or "".join(its_clock)]


class WallClockField(forms.Field):
    """A time without a zone. Django's own field would read it in the server's."""

    def __init__(self, *, usual_time: time, time_label: "StrOrPromise", **kwargs: Any) -> None:
        """A day that is given alone gets `usual_time`."""
        kwargs.setdefault("required", False)
        super().__init__(widget=WallClockInput(time_label), **kwargs)
        self.usual_time = usual_time

    def to_python(self, value: Any) -> datetime | None:
        day, clock = value
        if not day and not clock:
            return None
        try:
            at = time.fromisoformat(clock) if clock else self.usual_time
            return datetime.combine(date.fromisoformat(day), at)
        except ValueError as error:
            raise ValidationError(gettext("Give a date, with or without a time of day.")) from error


class OptionsForm(WordRulesForm):
    title = _model_field("title", required=False)
    note = _model_field("note")
    audience = forms.ChoiceField(
        label=_("For"),
        choices=[("class", _("The whole class")), ("some", _("Some groups or pupils"))],
        widget=forms.RadioSelect,
    )
    opens_at = WallClockField(
        label=_("Opens"),
        time_label=_("Time of day at which it opens"),
        usual_time=time(0, 0),
        help_text=_("Without a time, at the start of that day."),
    )
    due_at = WallClockField(
        label=_("Due"),
        time_label=_("Time of day at which it is due"),
        usual_time=time(23, 59),
        help_text=_("Without a time, at the end of that day."),
    )
    own_ladders = _model_field(
        "own_ladders",
        help_text=_("Each gets other words than those you see, with the same length and par."),
    )
    mode = _model_field("mode")
    hints = _model_field("hints")
    help_level = _model_field("help_level")
    key_release = _model_field("key_release")
    strict_marks = _model_field(
        "strict_marks",
        help_text=_("A faulty ladder earns nothing, and a long one may earn less than half."),
    )

    def __init__(
        self,
        data: Any,
        teacher: Teacher,
        assignment: Assignment,
        *,
        frozen: bool = False,
        initial: dict[str, Any] | None = None,
    ) -> None:
        """`assignment` is unsaved for a new one. With `frozen`, its rules cannot be edited."""
        school_class, schemes = assignment.school_class, schemes_for(teacher)
        is_new = assignment.pk is None
        # The list in use stays on offer, even if it is a co-teacher's or has been deleted.
        offered = Q(pk__in=WordList.objects.visible_to(teacher)) | Q(pk=assignment.word_list_id)
        lists = WordList.objects.filter(offered).defer("left_out")
        self.word_lists = {f"list-{each.pk}": each for each in lists}
        super().__init__(
            data,
            initial=_initial(assignment) | (initial or {}),
            schemes=schemes,
            lesson=lesson_of_class(school_class, schemes)
            if is_new
            else lesson_of(assignment, schemes),
        )
        self.frozen = frozen
        self.fields["kind"].disabled = not self.offers_kinds
        self.groups = {group.pk: group for group in school_class.groups.all()}
        self.pupils = {pupil.pk: pupil for pupil in school_class.pupils.present()}
        self._offer_word_lists()
        for name, label, names in (
            ("groups", _("Groups"), {pk: group.name for pk, group in self.groups.items()}),
            ("pupils", _("Pupils"), distinct_names(list(self.pupils.values()))),
        ):
            self.fields[name] = forms.TypedMultipleChoiceField(
                label=label,
                choices=list(names.items()),
                coerce=int,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
        for pk, group in self.groups.items():
            self.fields[f"help_{pk}"] = forms.ChoiceField(
                label=gettext("Help for %(group)s") % {"group": group.name},
                choices=[("", _("As for the class")), *HelpLevel.choices],
                initial=assignment.group_help.get(str(pk), ""),
                required=False,
            )
        self.allowed = assignment.allowed
        self.fields["withdrawn"] = forms.MultipleChoiceField(
            label=_("Stop accepting"),
            choices=[(word, word) for word in self.allowed],
            required=False,
            help_text=_("You accepted these words in this assignment. Marks already given stay."),
            widget=forms.CheckboxSelectMultiple,
        )
        for name, field in self.fields.items():
            if name in (*FROZEN_RULES, "scheme", "change_only") or name.startswith("lesson-"):
                field.disabled = frozen

    def language_of_list(self, choice: str) -> str | None:
        own = self.word_lists.get(choice)
        return own.language if own else super().language_of_list(choice)

    def _offer_word_lists(self) -> None:
        own = [(value, each.name) for value, each in self.word_lists.items()]
        accented = [v for v, each in self.word_lists.items() if each.language in ACCENTED_LEXICONS]
        self.fields["lexicon"] = forms.ChoiceField(
            label=_("Word list"),
            choices=[*LEXICON_CHOICES, *own],
            widget=forms.Select({"data-accented": " ".join([*ACCENTED_LEXICONS, *accented])}),
        )

    def group_help_fields(self) -> list[forms.BoundField]:
        return [self[f"help_{pk}"] for pk in self.groups]

    def options(self) -> dict[str, Any]:
        data = self.cleaned_data
        word_list = self.word_lists.get(data["lexicon"])
        helped = {str(pk): data[f"help_{pk}"] for pk in self.groups}
        options = {name: data[name] for name in PLAIN_OPTIONS} | {
            "lexicon": word_list.language if word_list else data["lexicon"],
            "word_list": word_list,
            **self.kind_options(),
            "whole_class": data["audience"] == "class",
            "groups": [self.groups[pk] for pk in data["groups"]],
            "pupils": [self.pupils[pk] for pk in data["pupils"]],
            "group_help": {pk: level for pk, level in helped.items() if level},
        }
        if data["withdrawn"]:
            options["allowed"] = [word for word in self.allowed if word not in data["withdrawn"]]
        left_out = (*FROZEN_RULES, *LESSON_FIELDS, "word_list") if self.frozen else ()
        return {name: value for name, value in options.items() if name not in left_out}


def _initial(assignment: Assignment) -> dict[str, Any]:
    school_class = assignment.school_class
    list_id = assignment.word_list_id
    initial = {name: getattr(assignment, name) for name in PLAIN_OPTIONS} | {
        "lexicon": f"list-{list_id}" if list_id else assignment.lexicon,
        "kind": assignment.kind,
        "graphemes": assignment.graphemes,
        "reading_steps": assignment.reading_steps,
        "school_class": school_class,
        "missed_words_return": assignment.missed_words_return,
        "audience": "class" if assignment.whole_class else "some",
        "opens_at": wall_clock(assignment.opens_at, school_class.zone),
        "due_at": wall_clock(assignment.due_at, school_class.zone),
    }
    if assignment.pk is None:
        del initial["keep_accents"]  # it follows the lexicon
    else:
        initial["change_only"] = bool(usual_moves_of(assignment)) and not assignment.moves
        initial["groups"] = list(assignment.groups.values_list("pk", flat=True))
        initial["pupils"] = list(assignment.pupils.values_list("pk", flat=True))
    return initial


class NewAssignmentForm(OptionsForm, LadderRequestForm):
    offers_kinds = True

    def open_folds(self) -> set[str]:
        """Those that hold an unusual choice, which must not go unseen."""
        usual = Assignment()
        names = {name for name in FOLDED if self.initial[name] != getattr(usual, name)}
        if self.initial["lexicon"] != self.initial["school_class"].lexicon:
            names.add("lexicon")
        if self.initial["keep_accents"] != (self.initial["lexicon"] in ACCENTED_LEXICONS):
            names.add("lexicon")
        if any(self.initial.get(field.name) for field in self.group_help_fields()):
            names.add("help_level")
        return {FOLDED.get(name, "words") for name in names}

    def options(self) -> dict[str, Any]:
        options = super().options() | {"kind": self.ladder_kind.name}
        if not options["moves"] and self.ladder_kind.has_library:
            del options["moves"]  # her two words may need some
        return options


class MoreTimeForm(forms.Form):
    pupil = forms.TypedChoiceField(label=_("Pupil"), coerce=int)
    due_at = WallClockField(
        label=_("Due"),
        required=True,
        time_label=_("Time of day at which it is due"),
        usual_time=time(23, 59),
        help_text=_("Without a time, at the end of that day."),
    )

    def __init__(self, data: Any, assignment: Assignment) -> None:
        super().__init__(data)
        self.pupils = {pupil.pk: pupil for pupil in assignment.audience()}
        self.names = distinct_names(list(self.pupils.values()))
        self.fields["pupil"].choices = [("", "–"), *self.names.items()]  # type: ignore[attr-defined]


def more_ladders_form(data: Any, teacher: Teacher, assignment: Assignment) -> LadderRequestForm:
    lesson = lesson_of(assignment, schemes_for(teacher)) if assignment.graphemes else None
    initial = {"kind": assignment.kind, "count": 1, "school_class": assignment.school_class}
    if lesson and (last := assignment.puzzles.filter(pupil=None).order_by("position").last()):
        initial |= {"aim": last.recipe.aim, "nonsense": last.recipe.nonsense}
    return LadderRequestForm(data, initial=initial, lesson=lesson)


def typed_clues(data: Any) -> dict[int, dict[str, str]]:
    """The clues that were changed in fields named clue-PUZZLE-WORD, by puzzle id and word.

    A field was-clue-PUZZLE-WORD says what the page showed, which another tab may since have
    rewritten.
    """
    clue = forms.CharField(max_length=MAX_CLUE_LENGTH, required=False)
    clues: dict[int, dict[str, str]] = {}
    for name, text in data.items():
        if (match := CLUE_FIELD.fullmatch(name)) and text != data.get(f"was-{name}"):
            clues.setdefault(int(match[1]), {})[match[2]] = clue.clean(text)
    return clues
