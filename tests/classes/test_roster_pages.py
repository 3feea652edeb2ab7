import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from classroom.classes.membership import add_pupils
from classroom.models import Pupil, SchoolClass
from tests.classes.test_roster_reader import FILES, ROSTERS, SIX
from tests.factories import client_for, make_class, make_pupil

CLASS = {"name": "Wrens", "language": "en", "sign_in": "words", "time_zone": "UTC", "paper": "a4"}


def upload(path):
    return SimpleUploadedFile(path.name, path.read_bytes())


def carried(response):
    """What the preview's form sends back if the teacher changes nothing."""
    html = response.content.decode()
    hidden = re.findall(r'type="hidden" name="(previewed|from_file|source)" value="([^"]*)"', html)
    return {**dict(hidden), "include": re.findall(r'name="include" value="(\d+)" checked', html)}


def names():
    return list(Pupil.objects.order_by("pk").values_list("first_name", "last_name"))


@pytest.fixture
def post(teacher, school_class):
    client = client_for(teacher)
    return lambda data: client.post(f"/classes/{school_class.pk}/pupils/import/", data)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_every_export_is_previewed_then_saved_and_never_doubled(post, path):
    preview = post({"file": upload(path)})
    assert names() == []
    assert post(carried(preview)).status_code == 302
    assert names() == SIX
    post(carried(preview))
    assert post(carried(post({"file": upload(path)}))).status_code == 302
    assert names() == SIX


def test_a_new_class_is_saved_only_after_its_preview(teacher):
    client, data = client_for(teacher), {**CLASS, "names": "Zoë Park\r\nSam Baker"}
    preview = client.post("/classes/new/", data)
    assert not SchoolClass.objects.exists()
    client.post("/classes/new/", {**data, **carried(preview)}, HTTP_ACCEPT_LANGUAGE="en-GB,en")
    assert teacher.classes.get().lexicon == "en-GB"
    assert names() == [("Zoë", "Park"), ("Sam", "Baker")]


def test_a_class_may_start_without_pupils(teacher):
    assert client_for(teacher).post("/classes/new/", CLASS).status_code == 302
    assert teacher.classes.get().pupils.count() == 0


def test_a_name_typed_after_the_preview_is_shown_rather_than_lost(post):
    again = post({**carried(post({"names": "Zoë Park"})), "names": "Zoë Park\nSam Baker"})
    assert b"2 pupils found" in again.content
    assert names() == []


def test_an_unticked_row_is_not_saved(post):
    data = {"names": "Robins\nZoë Park"}
    post({**data, **carried(post(data)), "include": ["1"]})
    assert names() == [("Zoë", "Park")]


def test_an_unticked_row_stays_unticked_when_the_list_or_its_columns_change(post):
    first = post({"names": "Robins;Owls\nPark;Zoë"})
    data = {"names": "Baker;Sam\nRobins;Owls\nPark;Zoë"}
    longer = post({**data, **carried(first), "include": ["1"]})
    assert carried(longer)["include"] == ["0", "2"]
    data |= {"layout-first": 1, "layout-last": 0, "layout-skip_rows": 0}
    swapped = post({**data, **carried(longer)})
    data["names"] += "\nLund;Søren"
    post({**data, **carried(post({**data, **carried(swapped)}))})
    assert names() == [("Sam", "Baker"), ("Zoë", "Park"), ("Søren", "Lund")]


def test_columns_chosen_for_one_list_do_not_turn_another_round(post):
    data = {"layout-first": 1, "layout-last": 0, "layout-skip_rows": 0}
    other = post({**data, **carried(post({"names": "Park;Zoë"})), "names": "Sam;Baker"})
    post({"names": "Sam;Baker", **carried(other)})
    assert names() == [("Sam", "Baker")]


def test_one_class_of_a_list_is_chosen_and_ticks_outlast_a_look_at_another(post):
    data = {"names": "Vorname;Name;Klasse\nZoë;Park;3a\nSam;Baker;3b\nBo;Li;3a"}
    both = post(data)
    assert "several classes: 3a, 3b" in both.content.decode()
    data |= {"layout-first": 0, "layout-last": 1, "layout-skip_rows": 1}
    other = post({**data, **carried(both), "include": ["0", "1"], "layout-class_name": "3b"})
    data["layout-class_name"] = "3a"
    post({**data, **carried(post({**data, **carried(other)}))})
    assert names() == [("Zoë", "Park")]


def test_the_pupils_whom_the_list_lacks_are_named_and_only_the_ticked_leave(post, school_class):
    sam, ada = add_pupils(school_class, [("Sam", "Baker"), ("Ada", "Okafor")])
    data = {"names": "Zoë Park"}
    preview = post(data)
    lacking = re.findall(r'name="leave" value="(\d+)"> ([^<]+)', preview.content.decode())
    assert lacking == [(str(ada.pk), "Ada Okafor"), (str(sam.pk), "Sam Baker")]
    post({**data, **carried(preview), "leave": sam.pk})
    assert list(Pupil.objects.left()) == [sam]
    assert b"Comes back" in post({"names": "Sam Baker"}).content


def test_a_new_class_asks_before_it_doubles_a_pupil_of_another(teacher):
    [zoe] = add_pupils(make_class(teacher, "Owls"), [("Zoë", "Park", "7")])
    client, data = client_for(teacher), {**CLASS, "names": "Name,ID\nZoë Park,7"}
    preview = client.post("/classes/new/", data)
    assert "Move Zoë Park here from Owls" in preview.content.decode()
    refused = client.post("/classes/new/", {**data, **carried(preview)})
    assert (b"Say who" in refused.content, teacher.classes.count()) == (True, 1)
    client.post("/classes/new/", {**data, **carried(refused), "match-0": zoe.pk})
    assert Pupil.objects.get().school_class.name == "Wrens"


def test_the_page_does_not_offer_every_pupil_in_every_row(post, school_class):
    add_pupils(school_class, [("Sam", "Baker")] * 100)
    page = post({"names": "Zoë Park\n" * 100}).content.decode()
    assert page.count("Sam Baker") == 200  # Once to be paired, once to be ticked.


def test_chosen_columns_are_previewed_and_saved(post):
    data = {"names": "Park;Zoë;a1\nBaker;Sam;a2"}
    data |= {"layout-first": 1, "layout-last": 0, "layout-id": 2, "layout-skip_rows": 0}
    swapped = post({**data, **carried(post({"names": data["names"]}))})
    assert names() == []
    post({**data, **carried(swapped)})
    assert Pupil.objects.get(school_id="a1").full_name == "Zoë Park"


def test_an_unanswered_question_keeps_the_preview(post, school_class):
    sam = make_pupil(school_class, "Sam", "")
    preview = post({"file": upload(ROSTERS / "plain.csv")})
    refused = post(carried(preview))
    assert "Say who “Sam Baker” is" in refused.content.decode()
    post({**carried(refused), "match-4": sam.pk, "match-5": "new"})
    assert sorted(names()) == sorted(SIX)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"%PDF-1.7", "cannot be read"), (b"a" * 5_300_000, "5 MB"), (b"1\n2\n", "No pupils")],
    ids=["pdf", "large", "numbers"],
)
def test_a_bad_file_is_refused_with_its_cause(post, content, cause):
    assert cause in post({"file": SimpleUploadedFile("list.csv", content)}).content.decode()


def test_two_thousand_pupils_can_be_saved(post):
    data = {"names": "\n".join(f"Sam,Baker,{n}" for n in range(2000))}
    assert post({**data, **carried(post(data))}).status_code == 302
    assert Pupil.objects.count() == 2000
