"""The pages on which a teacher keeps her own phonics sequences."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from classroom.assignments.lessons import lesson_label
from classroom.assignments.sequences import delete_sequence, save_sequence
from classroom.models import PhonicsSequence, Teacher
from classroom.web.access import teacher_page
from classroom.web.forms import WORD_INPUT, form_page, posted, refusal_shown_on

EXAMPLE = "1. s, a, t\n2. p i n\n3. review\n4. a_e\n5. ea (head)\n6. /s/ c"


class SequenceForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=100)
    # No max_length, at which a browser would cut a paste short without a word.
    text = forms.CharField(
        label=gettext_lazy("Lessons"),
        strip=False,
        help_text=gettext_lazy(
            "A lesson to a line, with its new graphemes. For a further sound, add an example word "
            "in brackets. A line can also say “review” or “blends”."
        ),
        widget=forms.Textarea({**WORD_INPUT, "rows": 12, "placeholder": EXAMPLE}),
    )


def _is_saved(request: HttpRequest, form: SequenceForm, sequence: PhonicsSequence) -> bool:
    if form.is_valid():
        with refusal_shown_on(form):
            sequence.name, sequence.text = form.cleaned_data["name"], form.cleaned_data["text"]
            save_sequence(sequence)
            messages.success(request, _("Saved. Choose it as the scheme of new phonics chains."))
            return True
    return False


@teacher_page
@form_page
def index(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    form, sequence = SequenceForm(posted(request)), PhonicsSequence(owner=teacher)
    if _is_saved(request, form, sequence):
        return redirect("sequence", sequence.pk)
    sequences = PhonicsSequence.objects.visible_to(teacher).select_related("owner")
    return render(request, "assignments/sequences.html", {"form": form, "sequences": sequences})


@teacher_page
@form_page
def detail(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    """A co-teacher can read it. Only its owner can change it."""
    visible = PhonicsSequence.objects.visible_to(teacher)
    sequence = get_object_or_404(teacher.sequences if request.method == "POST" else visible, pk=pk)
    scheme, initial = sequence.scheme, {"name": sequence.name, "text": sequence.text}
    form = SequenceForm(posted(request), initial=initial)
    if _is_saved(request, form, sequence):
        return redirect("sequence", pk)
    context = {
        "sequence": sequence,
        "title": scheme.title,
        "lessons": [lesson_label(scheme, lesson) for lesson in scheme.lessons],
        "form": form if sequence.owner_id == teacher.pk else None,
    }
    return render(request, "assignments/sequence.html", context)


@teacher_page
@require_POST
def delete(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    delete_sequence(get_object_or_404(teacher.sequences, pk=pk))
    messages.success(request, _("The sequence is deleted."))
    return redirect("sequences")
