"""From an id in an address to a scan, page or word that this teacher may see, or a 404."""

from django.shortcuts import get_object_or_404

from classroom.models import Scan, ScannedPage, ScannedWord, Teacher


def scan_or_404(teacher: Teacher, pk: int) -> Scan:
    return get_object_or_404(Scan.objects.visible_to(teacher), pk=pk)


def page_or_404(teacher: Teacher, pk: int) -> ScannedPage:
    return get_object_or_404(ScannedPage.objects.visible_to(teacher).defer("picture"), pk=pk)


def word_or_404(teacher: Teacher, pk: int) -> ScannedWord:
    words = ScannedWord.objects.visible_to(teacher).select_related("page")
    return get_object_or_404(words.defer("picture", "page__picture"), pk=pk)
