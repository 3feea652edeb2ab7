"""The forms for a class, its pupils and its groups."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from classroom.classes.membership import MAX_ID_LENGTH, MAX_NAME_LENGTH
from classroom.classes.regions import time_zones
from classroom.models import Pupil, SchoolClass
from classroom.models.classes import LEXICON_CHOICES
from classroom.names.labels import distinct_names
from classroom.web.forms import WORD_INPUT, WordsField


def _zone_choices() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in time_zones()]


class ClassForm(forms.Form):
    name = forms.CharField(label=_("Class name"), max_length=100)
    language = forms.ChoiceField(
        label=_("Language"),
        choices=settings.LANGUAGES,
        help_text=_("Pupils see their pages in this language."),
    )
    sign_in = forms.ChoiceField(
        label=_("Pupils sign in with"),
        choices=SchoolClass.SignIn.choices,
        help_text=_("The QR code on a pupil's card always works too."),
    )
    lexicon = forms.ChoiceField(
        label=_("Word list"), choices=LEXICON_CHOICES, help_text=_("For new assignments.")
    )
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=_zone_choices)
    paper = forms.ChoiceField(label=_("Paper size"), choices=SchoolClass.Paper.choices)


class NewClassForm(ClassForm):
    lexicon = forms.ChoiceField(
        label=_("Word list"),
        choices=[("", _("To suit the language")), *LEXICON_CHOICES],
        required=False,
    )


class SettingsForm(ClassForm):
    avoid = WordsField(
        label=_("Words to avoid"),
        widget=forms.Textarea({**WORD_INPUT, "rows": 2}),
        help_text=_("Kept out of this class's new ladders, and refused in answers."),
    )
    allowed = WordsField(
        label=_("Allowed words"),
        widget=forms.Textarea({**WORD_INPUT, "rows": 2}),
        help_text=_("Accepted in answers, although the word list lacks or blocks them."),
    )


class PupilPagesForm(forms.ModelForm):  # type: ignore[type-arg]
    """How the pupils' own pages look and sound, and what they offer."""

    class Meta:
        model = SchoolClass
        fields = ["simple_board", "read_aloud", "voice", "my_climb", "closes_solver"]
        help_texts = {
            "simple_board": _("One big button, and no marks on show."),
            "read_aloud": _("Tasks, clues and verdicts are spoken without being asked for."),
            "voice": _("It also dictates. A device that lacks this voice uses its best."),
            "my_climb": _("Short ladders at the class's stage, to climb between assignments."),
            "closes_solver": _("During a test it is always closed."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Only the browser knows its voices, so it adds the choices, and any name is valid.
        name = self["voice"].value()
        choices = [("", _("The device’s best")), *([(name, name)] if name else [])]
        self.fields["voice"].widget = forms.Select(choices=choices)


class TeacherForm(forms.Form):
    email = forms.EmailField(
        label=_("Add a co-teacher by e-mail address"),
        help_text=_("They need an account here, and can then do all that you can in this class."),
    )


class PupilForm(forms.Form):
    first_name = forms.CharField(label=_("First name"), max_length=MAX_NAME_LENGTH)
    last_name = forms.CharField(label=_("Last name"), max_length=MAX_NAME_LENGTH, required=False)
    school_id = forms.CharField(label=_("School id"), max_length=MAX_ID_LENGTH, required=False)


class PupilsField(forms.Field):
    """Some of a class's pupils. Unlike a model field, it sends no stray id to the database."""

    def __init__(self, pupils: Sequence[Pupil]) -> None:
        widget = forms.CheckboxSelectMultiple(choices=list(distinct_names(pupils).items()))
        super().__init__(label=_("Pupils"), required=False, widget=widget)
        self.pupils = pupils

    def to_python(self, value: Any) -> list[Pupil]:
        ticked = set(value or ())
        return [pupil for pupil in self.pupils if str(pupil.pk) in ticked]


class GroupForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=60)

    def __init__(self, *args: Any, pupils: Sequence[Pupil], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["pupils"] = PupilsField(pupils)


class EraseForm(forms.Form):
    name = forms.CharField(
        label=_("Type the name to confirm"),
        max_length=250,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
