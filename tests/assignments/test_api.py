from django.core.files.uploadedfile import SimpleUploadedFile

from classroom.assignments.word_lists import import_word_list
from classroom.models import Assignment, Puzzle
from tests.factories import climb, make_assignment, make_class, make_pupil


def test_an_assignment_is_made_edited_and_assigned(api, school_class, pupil):
    body = {"ladders": {"source": "words", "start": "Cold", "end": "warm"}, "avoid": ["Corm"]}
    made = api("post", f"classes/{school_class.pk}/assignments/", body, expect=201)
    here = f"assignments/{made['id']}/"
    assert (made["state"], made["title"], made["avoid"]) == ("draft", "From cold to warm", ["corm"])
    assert api("get", f"{here}jobs/")["results"][0]["status"] == "done"
    job = api("post", f"{here}puzzles/", {"source": "suggest", "count": 2}, expect=202)
    assert api("get", f"jobs/{job['id']}/")["status"] == "done"
    first, second, third = api("get", f"{here}puzzles/")["results"]
    assert (first["par"], first["shortest_count"], first["reason"]) == (4, 3, None)
    other = first["other_keys"][0]
    assert api("post", f"puzzles/{first['id']}/key/", {"key": other})["key"] == other
    api("post", f"puzzles/{first['id']}/search/", {"without": ["cord"]}, expect=202)
    assert api("get", f"puzzles/{first['id']}/")["without"] == ["cord"]
    api("post", f"puzzles/{third['id']}/swap/", expect=202)
    assert api("post", f"puzzles/{third['id']}/move/", {"position": 1})["start"] != third["start"]
    api("delete", f"puzzles/{second['id']}/", expect=204)
    assert api("post", f"{here}assign/")["state"] == "open"
    assert [p.pk for p in Puzzle.objects.visible_to(pupil)] == [third["id"], first["id"]]
    (row,) = api("get", f"classes/{school_class.pk}/assignments/")["results"]
    assert (row["pupils"], row["done"]) == (1, 0)


def test_a_failed_search_offers_the_nearest(api, assignment):
    wish = {"source": "suggest", "length": 2, "steps": 15}
    job = api("post", f"assignments/{assignment.pk}/puzzles/", wish, expect=202)
    failed = api("get", f"jobs/{job['id']}/")
    assert failed["status"] == "failed"
    api("post", f"jobs/{job['id']}/retry/", {"nearest": True}, expect=202)
    api("post", f"assignments/{assignment.pk}/puzzles/", failed["nearest"], expect=202)
    assert assignment.puzzles.count() == 3


def test_a_time_without_an_offset_is_the_class_s(api, teacher):
    assignment = make_assignment(make_class(teacher, time_zone="America/New_York"))
    here = f"assignments/{assignment.pk}/"
    assert api("patch", here, {"due_at": "2027-07-01T09:00"})["due_at"] == "2027-07-01T13:00:00Z"
    assert api("patch", here, {"due_at": "2027-07-01T09:00+02:00"})["due_at"].endswith("07:00:00Z")
    assert "due_at" in api("patch", here, {"due_at": "2027-03-14T02:30"}, expect=400)


def test_what_is_locked_gets_a_409(api, assignment, pupil):
    puzzle = assignment.puzzles.get()
    climb(puzzle, pupil, "cord")
    assert api("get", f"puzzles/{puzzle.pk}/")["locked"]
    api("post", f"puzzles/{puzzle.pk}/swap/", expect=409)
    api("patch", f"assignments/{assignment.pk}/", {"level": "early"}, expect=409)
    assert api("patch", f"assignments/{assignment.pk}/", {"key_release": "now"})["level"] == "all"


def test_ids_of_another_teacher_s_rows_are_not_found(api, assignment, other_teacher):
    theirs = make_class(other_teacher)
    word_list = import_word_list(other_teacher, "Theirs", "en", "cat cot")
    here = f"assignments/{assignment.pk}/"
    api("patch", here, {"whole_class": False, "pupils": [make_pupil(theirs).pk]}, expect=404)
    api("patch", here, {"word_list": word_list.pk}, expect=404)
    api("post", f"{here}copy/", {"school_class": theirs.pk}, expect=404)


def test_copy_delete_and_restore(api, assignment, school_class):
    here = f"assignments/{assignment.pk}/"
    copy = api("post", f"{here}copy/", {"school_class": school_class.pk}, expect=201)
    assert Assignment.objects.get(pk=copy["id"]).puzzles.get().key == assignment.puzzles.get().key
    api("delete", here, expect=204)
    api("get", here, expect=404)
    (binned,) = api("get", f"classes/{school_class.pk}/assignments/?deleted=true")["results"]
    assert binned["assignment"]["id"] == assignment.pk
    assert api("post", f"{here}restore/")["deleted_at"] is None


def test_chains_by_stage_are_dealt_to_each_pupil(api, school_class, pupil, classmate):
    body = {"kind": "phonics", "stage": "digraphs", "own_ladders": True}
    body["ladders"] = {"source": "suggest", "length": 3, "aim": "last", "steps": 2}
    made = api("post", f"classes/{school_class.pk}/assignments/", body, expect=201)
    api("post", f"assignments/{made['id']}/assign/")
    own = api("get", f"assignments/{made['id']}/puzzles/?own=true")["results"]
    assert "sh" in made["graphemes"]
    assert {puzzle["pupil"] for puzzle in own} == {pupil.pk, classmate.pk}
    assert all(len({word[0] for word in puzzle["key"]}) == 1 for puzzle in own)


def test_clues_are_written_warned_of_and_kept(api, school_class):
    puzzle = make_assignment(school_class, [["cat", "hat"]], ["Old"], kind="clue").puzzles.get()
    here = f"puzzles/{puzzle.pk}/clues/"
    api("post", here, {"clues": {"dog": "Barks"}}, expect=400)
    assert api("post", here, {"clues": {"hat": "Two hats"}})["given_away"] == ["hat"]
    kept = api("post", "clues/", {"language": "en", "word": "Hat", "text": "A cap"}, expect=201)
    assert api("get", "clues/")["results"] == [kept]
    api("delete", f"clues/{kept['id']}/", expect=204)


def test_word_lists_are_pasted_or_uploaded(api, teacher):
    pasted = api("post", "word-lists/", {"name": "A", "text": "cat\ncot\nb4"}, expect=201)
    assert (pasted["word_count"], pasted["left_out"][0]["reason"]) == (2, "not_letters")
    upload = {"name": "B", "file": SimpleUploadedFile("b.txt", b"dog\ndig")}
    uploaded = api("post", "word-lists/", upload, expect=201, format="multipart")
    here = f"word-lists/{uploaded['id']}/"
    assert api("get", f"{here}words/", HTTP_ACCEPT="text/plain") == "dog\ndig\n"
    api("post", f"{here}offer/", {"offered_to_all": True}, expect=404)
    teacher.is_admin = True
    teacher.save()
    assert api("post", f"{here}offer/", {"offered_to_all": True})["offered_to_all"]
    api("delete", here, expect=204)
    assert [each["name"] for each in api("get", "word-lists/")["results"]] == ["A"]
