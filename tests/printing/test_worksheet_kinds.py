"""The Worksheet page for each kind of ladder, used as a browser uses it: by sending its form."""

from html.parser import HTMLParser

import pytest
from django.test import Client

from classroom.assignments.clues import remember
from classroom.models import Job
from classroom.printing import free_sheets
from ladders.generate.clues import clue_for
from ladders.phonics.registry import phonics_of
from tests.factories import client_for

pytestmark = pytest.mark.django_db


class Fields(HTMLParser):
    """What the form "print" would send."""

    def __init__(self, html):
        super().__init__()
        self.sent, self.open = {}, None
        self.feed(html[html.index('<form id="print"') :].partition("</form>")[0])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag in ("select", "textarea"):
            self.open = tag, attrs.get("name")
        elif tag == "option" and ("selected" in attrs or self.open[1] not in self.sent):
            self.sent[self.open[1]] = [attrs["value"]]
        elif tag == "input" and "name" in attrs:
            if attrs.get("type") not in ("checkbox", "radio"):
                self.sent.setdefault(attrs["name"], []).append(attrs.get("value", ""))
            elif "checked" in attrs:
                self.sent.setdefault(attrs["name"], []).append(attrs.get("value", "on"))

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.sent[self.open[1]] = [data.lstrip("\n")]
            self.open = None


class Page:
    def __init__(self, query, client=None):
        self.client = client or Client()
        self.response = self.client.get(f"/worksheet/?{query}")

    def fields(self, changes):
        return Fields(self.response.text).sent | changes

    def send(self, changes=None, **more):
        self.response = self.client.post("/worksheet/", self.fields((changes or {}) | more))
        return self

    def preview(self, changes=None, **more):
        return self.client.post("/worksheet/preview/", self.fields((changes or {}) | more)).text

    def printed(self, changes=None, **more):
        """The ladders that the PDF's job is given."""
        assert self.send(changes, pdf="", **more).response.status_code == 302
        (sheet,) = Job.objects.get().payload["worksheet"]["sheets"]
        return sheet["ladders"]

    @property
    def keys(self):
        return [each[0].key for each in self.response.context["ladders"]]


def words(ladder):
    return [rung["word"] for rung in ladder["rungs"]]


def clues(ladder):
    return [rung["clue"] for rung in ladder["rungs"][1:]]


def cat_to_dog(**options):
    page = Page("kind=clue", **options)
    return page.send(keys="cat cot dot dog", shown="cat cot dot dog")


@pytest.mark.parametrize("kind", ["carroll", "clue", "phonics"])
@pytest.mark.parametrize("language", ["en", "de"])
def test_a_kind_opens_with_ladders_and_they_are_the_ones_previewed(kind, language):
    page = Page(f"kind={kind}", Client(headers={"Accept-Language": language}))
    assert len(page.keys) == 4
    assert "data-refused" not in page.preview()
    assert page.keys == page.send().keys


@pytest.mark.parametrize("kind", ["clue", "phonics"])
def test_what_is_listed_is_printed(kind):
    page = Page(f"kind={kind}")
    listed = page.keys
    printed = page.printed()
    assert [words(ladder) for ladder in printed] == listed
    assert {ladder["kind"] for ladder in printed} == {kind}


def test_the_first_visit_holds_no_other_kind_s_fields():
    assert {"hide_end", "stage", "aim", "spelling_list"}.isdisjoint(Page("").fields({}))
    assert Page("kind=nothing").fields({})["kind"] == ["carroll"]


def test_her_clue_is_printed_as_text_and_outlasts_other_changes():
    mine = {"clue cat dog cot": "<b>A baby’s</b> bed"}
    page = cat_to_dog().send(mine, again="add").send(remove="1").send(lexicon="nowhere")
    page.send(lexicon="en")
    assert "&lt;b&gt;A" in page.preview()
    assert "<b>A" not in page.preview() + page.response.text
    first = page.printed(hide_end="on")[0]
    assert clues(first) == [*mine.values(), clue_for("dot"), clue_for("dog")]
    assert first["hide_end"]


def test_a_teacher_s_kept_clues_come_first(teacher):
    remember(teacher, "en", "dot", "Hers.")
    assert clues(cat_to_dog(client=client_for(teacher)).printed()[0])[1] == "Hers."
    assert "Hers." not in cat_to_dog().response.text


def test_no_pdf_is_made_until_every_word_has_a_clue():
    page = Page("kind=clue&lexicon=de").send(keys="gift gilt galt")
    assert "still need a clue: gilt, galt" in page.preview()
    assert (
        "still need a clue: galt"
        in page.send({"clue gift galt gilt": "Zählt"}, pdf="").response.text
    )
    assert not Job.objects.exists()
    assert clues(page.printed({"clue gift galt galt": "Zählte"})[0]) == ["Zählt", "Zählte"]


def test_the_preview_warns_of_a_clue_that_gives_away_or_holds_an_avoided_word():
    html = cat_to_dog().preview({"clue cat dog cot": "Two cots and a pig"}, avoid="pig")
    assert "gives it away" in html
    assert "holds “pig”, a word to avoid" in html


@pytest.mark.parametrize("clue", ["x" * 161, "a\x00b"])
def test_a_clue_has_limits(clue):
    assert cat_to_dog().send({"clue cat dog cot": clue}, pdf="").response.status_code != 302
    assert not Job.objects.exists()


def test_a_word_to_avoid_leaves_a_clue_ladder_its_length_and_its_clues():
    (ladder,) = cat_to_dog().send(without="cot").printed()
    assert len(words(ladder)) == 4
    assert "cot" not in words(ladder)
    assert clues(ladder) == list(map(clue_for, words(ladder)[1:]))


@pytest.mark.parametrize("kind", ["carroll", "phonics"])
def test_a_typed_ladder_is_printed_as_she_typed_it_whatever_the_rules(kind):
    typed = "ham, Sam, plain, plane, ham"
    page = Page(f"kind={kind}").send(source="typed", ladder=typed, again="replace")
    assert "Kept as you typed it" in page.send(avoid="plain").response.text
    (ladder,) = page.printed()
    assert words(ladder) == ["ham", "Sam", "plain", "plane", "ham"]
    assert ladder["rungs"][1]["boxes"] == ["S", "a", "m"]
    assert ladder["rungs"][3]["special"]


def test_a_blocked_word_is_not_printed_by_calling_it_typed():
    page = Page("")
    assert "blocked word" in page.preview(keys="= ship shit")
    assert page.send(keys="= ship shit", pdf="").response.status_code == 200
    assert not Job.objects.exists()


def test_she_corrects_a_typed_chain_s_boxes():
    page = Page("kind=phonics").send(source="typed", ladder="s-h-i-p, shop, chop", again="replace")
    assert "does not spell" in page.send({"boxes ship chop chop": "ch i p"}, pdf="").response.text
    (ladder,) = page.printed({"boxes ship chop chop": "ch op"})
    boxes = [" ".join(rung["boxes"]) for rung in ladder["rungs"]]
    assert boxes == ["s h i p", "sh o p", "ch op"]


def test_chains_follow_the_word_list_into_another_language():
    page = Page("kind=phonics").send(lexicon="de", again="replace")
    assert "in another language" in page.response.text
    words = {word for key in page.send(again="replace").keys for word in map(str.lower, key)}
    assert words and words <= set(phonics_of("de").rows)


def test_a_sheet_s_searches_stop_when_their_time_is_up_and_no_ladder_is_lost(monkeypatch):
    page = Page("kind=clue")
    listed = page.keys
    with monkeypatch.context() as patch:
        patch.setattr(free_sheets, "SEARCH_SECONDS", -1)
        assert "take too long" in page.send().response.text
    assert page.send().keys == listed


def test_a_chain_follows_her_lesson_and_may_be_read():
    page = Page("kind=phonics").send(
        {"lesson-ufli": "ufli-45"}, scheme="ufli", reading_steps="on", again="replace"
    )
    assert all(any("sh" in word for word in key) for key in page.keys)
    assert any(rung["is_read"] for ladder in page.printed() for rung in ladder["rungs"])


def test_an_earlier_lesson_does_not_turn_every_chain_into_the_same_one():
    keys = ["hit heat seat seal meal mole", "sharp sheep sheet feet feed fed"]
    keys += ["week weed seed seen sun bun", "can man mean meat beat beach"]
    page = Page("kind=phonics").send({"lesson-ufli": "ufli-10"}, scheme="ufli", keys=keys)
    assert len({tuple(rung["word"] for rung in each["rungs"]) for each in page.printed()}) == 4
