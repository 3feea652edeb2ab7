import io
import itertools
import string
from base64 import b64decode

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.urls import reverse
from django.utils import timezone

from classroom.assignments import word_lists
from classroom.assignments.rules import own_lexicon
from classroom.classes.exports import account_data
from classroom.jobs.queue import retry
from classroom.jobs.runner import drain
from classroom.models import Job, WordList, WordListPart, WordListUpload
from ladders import Rules, mark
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
    drain()
    assert WordList.objects.get().word_count == 200_000


def test_a_file_over_the_limit_and_an_empty_form_are_refused(browser):
    too_large = SimpleUploadedFile("words.txt", b"cat\n" * (3 * 1024 * 1024))
    assert "10 MB" in add(browser, file=too_large).context["form"].non_field_errors()[0]
    assert "Either paste the words" in add(browser).text
    assert "at least two words" in add(browser, text="1 2 3").text
    assert not WordList.objects.exists()


def test_a_refusal_gives_each_reason_once(browser):
    form = add(browser, text="12\n12\n12\n34").context["form"]
    assert [reason[:4] for reason in form.non_field_errors()][1:] == ["“12”", "“34”"]


def test_the_bar_of_a_list_deleted_in_another_tab_loads_its_page_again(browser):
    add(browser, text="cat\n" * 30_000)
    bar = reverse("job-progress", args=[Job.objects.get().pk])
    browser.post(reverse("word-list-delete", args=[WordList.objects.get().pk]))
    response = browser.get(bar)
    assert (response.status_code, response.headers["HX-Refresh"]) == (404, "true")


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


@pytest.fixture
def all_lists_are_long(monkeypatch):
    monkeypatch.setattr(word_lists, "BYTES_AT_ONCE", 3)
    monkeypatch.setattr(word_lists, "PIECE_SIZE", 4)  # which cuts through words and letters


def test_a_long_list_is_read_by_a_job_and_offered_nowhere_until_then(
    all_lists_are_long, browser, api, teacher, school_class
):
    assert "<progress" in add(browser, text="dog\ncafé\ncat\nx").text
    word_list, new = WordList.objects.get(), reverse("assignment-new", args=[school_class.pk])
    assert "Not ready" in browser.get(ADDRESS).text
    assert f"list-{word_list.pk}" not in browser.get(new).text
    assert browser.get(reverse("word-list-download", args=[word_list.pk])).status_code == 404
    (exported,) = account_data(teacher)["word_lists"]
    assert b64decode(exported["upload_base64"]).decode() == "dog\ncafé\ncat\nx"
    assert api("get", "word-lists/")["count"] == 0  # and then the job runs
    page = browser.get(reverse("word-list", args=[word_list.pk])).text
    assert "fewer than 2" in page
    assert f"list-{word_list.pk}" in browser.get(new).text
    assert account_data(teacher)["word_lists"][0]["words"] == "dog\ncafé\ncat"
    assert not WordListUpload.objects.exists()


def test_an_interrupted_import_is_taken_up_again(all_lists_are_long, teacher):
    word_list = word_lists.import_word_list_soon(teacher, "Mine", "en", workbook("cot", "cat"))
    told = []

    def die_while_storing(done):
        told.append(done)
        if WordListPart.objects.count() == 3:
            raise MemoryError

    with pytest.raises(MemoryError):
        word_lists.import_job(Job.objects.get(), die_while_storing)
    assert 0 < told[0] < told[-1] < 1
    assert not WordList.objects.visible_to(teacher).exists()
    drain()
    assert (word_list.words, word_list.text_of(3)) == ("cot\ncat", "cat\ncot\n")


def test_a_refused_paste_comes_back_with_the_cause(all_lists_are_long, browser):
    address = add(browser, text="c4t\ncot").request["PATH_INFO"]
    drain()
    page = browser.get(address).text
    assert "other than letters" in page
    assert "c4t\ncot</textarea>" in page
    browser.post(address, {"name": "Mended", "language": "en", "text": "cat cot"})
    drain()
    word_lists.forget_unused_word_lists()
    assert [(each.name, each.words) for each in WordList.objects.all()] == [("Mended", "cat\ncot")]


def test_a_refused_file_is_not_kept(all_lists_are_long, browser):
    address = add(browser, file=SimpleUploadedFile("words", b"PK\x03\x04")).request["PATH_INFO"]
    drain()
    assert "cannot be read as a list" in browser.get(address).text
    assert not WordListUpload.objects.exists()
    retry(Job.objects.get())
    drain()
    assert "Choose it again" in browser.get(address).text


def test_an_import_that_is_deleted_or_left_lying_goes_whole(all_lists_are_long, browser, teacher):
    deleted, old, new = (
        word_lists.import_word_list_soon(teacher, name, "en", "1 2 3") for name in "abc"
    )
    browser.post(reverse("word-list-delete", args=[deleted.pk]))
    assert Job.objects.count() == 2
    WordList.objects.filter(pk=old.pk).update(created_at=timezone.now() - word_lists.UNREADY_KEPT)
    word_lists.forget_unused_word_lists()
    assert {upload.word_list for upload in WordListUpload.objects.all()} == {new}


def test_ten_lists_in_use_are_each_read_once_and_only_at_one_length(
    teacher, django_assert_num_queries
):
    lists = [word_lists.import_word_list(teacher, "L", "en", "cat cot cold") for _ in range(10)]
    with django_assert_num_queries(2 * len(lists)):
        for word_list in lists * 2:
            assert mark(Rules(own_lexicon(word_list.pk)), ["cat", "cot"]).valid


def test_a_released_list_is_split_into_parts(transactional_db):
    before = ("classroom", "0006_clues_in_dictionary_order")
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    try:
        executor.migrate([before])
        old = executor.loader.project_state(before).apps.get_model("classroom", "WordList")
        old.objects.create(name="Alt", language="de", words="maus\nfuß\nöl", word_count=3)
    finally:
        MigrationExecutor(connection).migrate(latest)
    word_list = WordList.objects.get(is_ready=True)
    assert (word_list.words, word_list.text_of(4)) == ("maus\nfuß\nöl", "fuß\nmaus\n")
