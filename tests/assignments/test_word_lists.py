import io
import itertools
import string

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from classroom.assignments import word_lists
from classroom.models import WordList
from tests.assignments.conftest import FORM, between
from tests.factories import client_for

ADDRESS = "/word-lists/"


def add(browser, **data):
    return browser.post(ADDRESS, {"name": "Mine", "language": "en", **data}, follow=True)


def workbook(*words):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for word in words:
        book.active.append([word])
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        "Café\r\n\r\ncat\r\n".encode("cp1252"),
        "Word;Week\ncafé;1\ncat;2".encode(),
        workbook("café", "cat"),
    ],
    ids=["text", "csv", "xlsx"],
)
def test_each_kind_of_file_gives_the_same_words(browser, content):
    add(browser, file=SimpleUploadedFile("words", content))
    assert WordList.objects.get().words == "café\ncat"


def test_she_is_told_what_was_left_out_and_why(browser):
    page = add(browser, text="cat\ncot\nCat\nx\nb4\nice cream\nincomprehensibilities").text
    for reason in ("in the list already", "fewer than 2", "other than letters", "more than 15"):
        assert reason in page


def test_a_paste_beyond_django_s_usual_limit_is_taken(browser):
    letters = itertools.islice(itertools.product(string.ascii_lowercase, repeat=14), 200_000)
    add(browser, text="\r\n".join(map("".join, letters)))
    assert WordList.objects.get().word_count == 200_000


def test_a_file_over_the_limit_and_an_empty_form_are_refused(browser):
    too_large = SimpleUploadedFile("words.txt", b"cat\n" * (3 * 1024 * 1024))
    assert "10 MB" in add(browser, file=too_large).context["form"].non_field_errors()[0]
    assert "Either paste the words" in add(browser).text
    assert "at least two words" in add(browser, text="1 2 3").text
    assert not WordList.objects.exists()


def test_only_an_administrator_offers_a_list_and_others_only_use_it(
    browser, teacher, administrator, school_class
):
    hers = word_lists.import_word_list(teacher, "Hers", "en", "cat cot")
    assert browser.post(reverse("word-list-offer", args=[hers.pk])).status_code == 404
    shared = word_lists.import_word_list(administrator, "Shared", "en", "cat\ncot\nsecret4")
    page, new = (
        reverse("word-list", args=[shared.pk]),
        reverse("assignment-new", args=[school_class.pk]),
    )
    data = {**FORM, "lexicon": f"list-{shared.pk}"}
    assert browser.get(page).status_code == 404
    assert "lexicon" in browser.post(new, data).context["form"].errors
    client_for(administrator).post(reverse("word-list-offer", args=[shared.pk]))
    assert "secret4" not in browser.get(page).text
    browser.post(new, data)
    assert school_class.assignments.get().word_list == shared
    assert browser.post(reverse("word-list-delete", args=[shared.pk])).status_code == 404


def test_a_deleted_list_lasts_as_long_as_an_assignment_uses_it(browser, teacher, draft):
    word_list = word_lists.import_word_list(teacher, "Mine", "en", "cat cot dot dog")
    assignment = draft(between("cat", "dog"), word_list=word_list)
    assert assignment.puzzles.get().key == ["cat", "cot", "dot", "dog"]
    browser.post(reverse("word-list-delete", args=[word_list.pk]))
    word_lists.forget_unused_word_lists()
    assert "Mine" in browser.get(reverse("assignment-options", args=[assignment.pk])).text
    assignment.delete()
    word_lists.forget_unused_word_lists()
    assert not WordList.objects.exists()


def test_a_list_downloads_as_text(browser, teacher):
    word_list = word_lists.import_word_list(teacher, 'Wörter "1"\n', "de", "Haus, Maus")
    response = browser.get(reverse("word-list-download", args=[word_list.pk]))
    assert response.text == "haus\nmaus\n"


def test_she_can_read_and_forget_her_clues(browser, teacher):
    clue = teacher.clues.create(language="en", word="hat", text="On your head")
    assert "On your head" in browser.get(reverse("clues")).text
    page = browser.post(reverse("clue-delete", args=[clue.pk]), follow=True).text
    assert "You have written no clue yet" in page
