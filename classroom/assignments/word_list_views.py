"""The pages of a teacher's own word lists, and of the clues that she has written."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from classroom.assignments import word_lists
from classroom.models import Clue, Job, Teacher, WordList
from classroom.web.access import admin_page, teacher_page
from classroom.web.forms import WORD_INPUT, form_page, posted, refusal_shown_on
from ladders.imports.word_lists import MAX_BYTES

WORDS_SHOWN = 40
CLUES_A_PAGE = 100
SIZE_CHECK = {"data-max-bytes": MAX_BYTES, "data-too-large": _("A list may take up to 10 MB.")}
REASON_NAMES = {
    "heading": _("Headings"),
    "several_words": _("More than one word"),
    "not_letters": _("Not only letters"),
    "too_short": _("Too short"),
    "too_long": _("Too long"),
    "duplicate": _("Listed twice"),
}


class WordListForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100)
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES)
    text = forms.CharField(
        label=_("Paste the words"),
        required=False,
        widget=forms.Textarea({**WORD_INPUT, **SIZE_CHECK, "rows": 6}),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        help_text=_("Text, CSV or xlsx, with up to 500,000 words and 10 MB."),
        required=False,
        widget=forms.FileInput({**SIZE_CHECK, "accept": ".txt,.csv,.tsv,.xlsx"}),
    )


def _her_list(teacher: Teacher, pk: int, *, unready: bool = False) -> WordList:
    return get_object_or_404(WordList.objects.visible_to(teacher, unready=unready), pk=pk)


def _add(teacher: Teacher, form: WordListForm) -> WordList | None:
    if form.is_valid():
        data = form.cleaned_data
        with refusal_shown_on(form):
            content = word_lists.pasted_or_uploaded(data["text"], data["file"])
            return word_lists.import_word_list_soon(
                teacher, data["name"], data["language"], content
            )
    return None


@teacher_page
@form_page
def index(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    initial = {"language": get_language()}
    form = WordListForm(posted(request), request.FILES or None, initial=initial)
    if word_list := _add(teacher, form):
        return redirect("word-list", word_list.pk)
    hers = WordList.objects.visible_to(teacher, unready=True).defer("left_out")
    return render(request, "assignments/word_lists.html", {"form": form, "word_lists": hers})


def _unready(request: HttpRequest, teacher: Teacher, word_list: WordList) -> HttpResponse:
    """The import's progress; or why it failed, with a form whose list takes this one's place."""
    job, form = word_lists.job_of(word_list), None
    if job and job.status == Job.Status.DONE:  # just now
        return redirect("word-list", word_list.pk)
    if job and job.status == Job.Status.FAILED:
        initial = {"name": word_list.name, "language": word_list.language}
        initial["text"] = word_lists.pasted_text(word_list, job)
        form = WordListForm(posted(request), request.FILES or None, initial=initial)
        if mended := _add(teacher, form):
            word_lists.delete_word_list(word_list)
            return redirect("word-list", mended.pk)
    context = {"word_list": word_list, "job": job, "form": form}
    return render(request, "assignments/word_list_unready.html", context)


@teacher_page
@form_page
def detail(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    word_list = _her_list(teacher, pk, unready=True)
    if not word_list.is_ready:
        return _unready(request, teacher, word_list)
    counts = word_list.left_out.get("counts", {})
    context = {
        "word_list": word_list,
        "sample": word_list.first_words(WORDS_SHOWN),
        "counts": [(REASON_NAMES[reason], count) for reason, count in counts.items()],
        "left_out_count": sum(counts.values()),
        "entries": word_lists.left_out_entries(teacher, word_list),
        "may_manage": word_lists.may_manage(teacher, word_list),
    }
    return render(request, "assignments/word_list.html", context)


@teacher_page
@require_safe
def download(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    word_list = _her_list(teacher, pk)
    response = HttpResponse(f"{word_list.words}\n", content_type="text/plain; charset=utf-8")
    filename = f"{slugify(word_list.name, allow_unicode=True) or 'words'}.txt"
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    return response


@admin_page
@require_POST
def offer(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    word_list = _her_list(teacher, pk)
    word_list.offered_to_all = "withdraw" not in request.POST
    word_list.save(update_fields=["offered_to_all"])
    return redirect("word-lists")


@teacher_page
@require_POST
def delete(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    word_list = _her_list(teacher, pk, unready=True)
    if not word_lists.may_manage(teacher, word_list):
        raise Http404
    word_lists.delete_word_list(word_list)
    messages.success(request, _("The list is deleted. Assignments that use it go on working."))
    return redirect("word-lists")


@teacher_page
@require_safe
def clues(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    paginator = Paginator(Clue.objects.visible_to(teacher), CLUES_A_PAGE)
    context = {"page": paginator.get_page(request.GET.get("page"))}
    return render(request, "assignments/clues.html", context)


@teacher_page
@require_POST
def forget_clue(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    get_object_or_404(Clue.objects.visible_to(teacher), pk=pk).delete()
    return redirect("clues")
