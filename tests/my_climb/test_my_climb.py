"""My climb: which ladder comes next, what is stored, and who sees it."""

import secrets
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from classroom.answers.log import new_event
from classroom.classes.erasure import begin_erasing_pupil
from classroom.classes.exports import pupil_data
from classroom.classes.membership import move_pupils
from classroom.classes.merges import merge_pupils
from classroom.classes.purge import purge
from classroom.models import ClimbLadder, Puzzle, Submission
from classroom.my_climb import log
from classroom.my_climb.misses import misses_of
from classroom.my_climb.next_ladder import next_ladder
from classroom.my_climb.path import Path
from classroom.my_climb.secrecy import secrets_from
from ladders.phonics.registry import phonics_of
from tests.factories import COLD_WARM, client_for, climb, make_assignment, make_class, make_pupil

CHAIN = ["sat", "pat", "pit", "pin"]
TAUGHT = list("satpinmdgock")
SPELLING = ["", "because", "friend", "people"]


def finish(pupil, *, slips=0, no_voice=()):
    """Climb her next ladder, with a wrong try at each of its first `slips` words."""
    ladder = next_ladder(pupil, no_voice)
    for at, word in enumerate(ladder.puzzle["key"][1:]):
        for typed in ["zzq", word] if at < slips else [word]:
            log.append(ladder, [new_event("word", word=typed)])
    assert ladder.status == "climbed"
    return ladder


def send(client, url, *words, **body):
    events = [{"id": f"id-{word}", "action": "word", "word": word} for word in words]
    return client.post(url, {"events": events, **body}, content_type="application/json")


@pytest.mark.parametrize("lexicon", ["en", "de", "fr"])
@pytest.mark.parametrize("settings_", [{}, {"simple_board": True}, {"sign_in": "words"}])
def test_a_class_without_work_has_ladders(teacher, lexicon, settings_):
    pupil = make_pupil(make_class(teacher, lexicon=lexicon, **settings_))
    ladders = [finish(pupil) for _ in range(2)]
    assert {ladder.options["lexicon"] for ladder in ladders} == {lexicon}
    assert ladders[0].puzzle["key"] != ladders[1].puzzle["key"]


def test_the_kinds_of_her_class_take_turns_at_its_stage(school_class, pupil):
    make_assignment(school_class)
    make_assignment(school_class, [CHAIN], kind="phonics", graphemes=TAUGHT)
    make_assignment(school_class, [SPELLING], ["", "", ""], kind="spelling")
    make_assignment(school_class, [["cat", "hat", "bat"]], ["", ""], kind="picture")
    make_assignment(school_class, kind="clue", assigned_at=None)
    by_kind, client = {}, client_for(pupil)
    for _ in range(4):
        assert client.get(next_ladder(pupil).get_absolute_url()).status_code == 200
        ladder = finish(pupil)
        by_kind[ladder.options["kind"]] = ladder.puzzle["key"]
    assert set(by_kind) == {"carroll", "phonics", "spelling", "picture"}
    assert set("".join(by_kind["phonics"])) <= set(TAUGHT) <= set(phonics_of("en").graphemes)
    assert set(by_kind["spelling"]) & set(SPELLING[1:])
    assert len(by_kind["carroll"][0]) == 4
    assert not Submission.objects.exists()


@pytest.mark.parametrize("lexicon", ["en-GB", "de", "fr"])
def test_pictures_stand_in_for_chains_at_every_level_without_a_voice(teacher, lexicon):
    pupil = make_pupil(make_class(teacher, lexicon=lexicon, simple_board=True))
    assert finish(pupil, slips=3, no_voice={"en", "de", "fr"} - {lexicon[:2]}).level == 3
    ladders = [finish(pupil, slips=3 * (at == 0), no_voice=[lexicon[:2]]) for at in range(15)]
    assert {ladder.options["kind"] for ladder in ladders} == {"picture"}
    assert {ladder.level for ladder in ladders} == set(range(1, 8))


def test_a_spelling_word_without_a_clue_needs_a_voice(school_class, pupil):
    make_assignment(school_class, [["", "Okafor"]], [""], kind="spelling")
    client, url = client_for(pupil), "/api/v1/climb/next/"
    assert client.post(url).json()["kind"] == "spelling"
    assert client.post(url, {"no_voice": ["en"]}, "application/json").json()["kind"] == "clue"


def test_it_gets_harder_and_easier_and_a_month_off_changes_nothing(assignment, pupil):
    climbed = [finish(pupil), finish(pupil)]
    ClimbLadder.objects.update(active_at=timezone.now() - timedelta(days=30))
    climbed += [finish(pupil, slips=4), finish(pupil, slips=3), finish(pupil)]
    assert [ladder.level for ladder in climbed] == [3, 3, 4, 3, 2]
    assert [len(ladder.puzzle["key"]) - 1 for ladder in climbed] == [3, 3, 4, 3, 3]
    assert climbed[-1].options["help_level"] == "box"


def test_a_missed_word_comes_back_until_it_is_right(school_class, pupil):
    chains = make_assignment(school_class, [CHAIN], kind="phonics", graphemes=TAUGHT)
    climb(chains.puzzles.get(), pupil, "pat", "pot", "pit", "pin")
    assert [miss.word for miss in misses_of(pupil)] == ["pit"]
    make_assignment(school_class)
    assert finish(pupil).options["kind"] == "carroll"
    again = finish(pupil, slips=1)
    assert again.is_second_try and again.puzzle["key"] == CHAIN
    assert [miss.word for miss in misses_of(pupil)] == ["pat"]
    assert not finish(pupil).is_second_try


def test_spelling_words_wait_until_the_whole_class_has_had_the_test(school_class, pupil, classmate):
    spelling = {"clues": ["", "", ""], "kind": "spelling"}
    make_assignment(school_class, [SPELLING], **spelling)
    make_assignment(school_class, [["", "people"]], assigned_at=None, **spelling)
    test = make_assignment(school_class, [["", "Friend"]], mode="test", **spelling).puzzles.get()
    climb(test, pupil, "frend", "<hand_in>")

    def words_of_three_ladders():
        return {word.lower() for _ in range(3) for word in finish(pupil).puzzle["key"]}

    assert words_of_three_ladders() & set(SPELLING[1:]) == {"because"}
    climb(test, classmate, "<hand_in>")
    assert words_of_three_ladders() & {"friend", "people"} == {"friend"}


def test_an_absent_pupil_does_not_hold_a_tests_words_back_for_good(school_class, pupil, classmate):
    long_ago = timezone.now() - timedelta(days=15)
    test = make_assignment(school_class, [SPELLING], [""] * 3, kind="spelling", mode="test")
    climb(test.puzzles.get(), pupil, "<hand_in>")
    tests = school_class.assignments
    tests.update(assigned_at=long_ago)
    assert "friend" in secrets_from(pupil).spelling_words
    Submission.objects.update(active_at=long_ago)
    assert not secrets_from(pupil).spelling_words
    tests.update(due_at=timezone.now())
    assert "friend" in secrets_from(pupil).spelling_words


@pytest.mark.parametrize(
    "hidden", [{"assigned_at": None}, {"opens_at": timezone.now() + timedelta(days=9)}]
)
def test_no_part_of_a_hidden_ladder_is_given(school_class, pupil, hidden):
    make_assignment(school_class, **hidden)
    kept = secrets_from(pupil).are_kept_by
    assert not kept(Puzzle(key=COLD_WARM[1:])) and not kept(Puzzle(key=COLD_WARM[::-1]))
    assert kept(Puzzle(key=["cold", "bold", "bolt", "boat"]))


@pytest.mark.parametrize("change", ["avoid", "draft", "move"])
def test_a_begun_ladder_gives_way_to_what_the_teacher_does(teacher, school_class, pupil, change):
    finish(pupil)
    begun = next_ladder(pupil)
    if change == "avoid":
        school_class.avoid = [begun.puzzle["key"][1]]
        school_class.save()
    elif change == "draft":
        make_assignment(school_class, [begun.puzzle["key"]], assigned_at=None)
    else:
        move_pupils([pupil], make_class(teacher, "Owls", lexicon="de"))
    assert next_ladder(pupil).puzzle["key"] != begun.puzzle["key"]
    assert client_for(pupil).get(begun.get_absolute_url()).url == "/my/climb/"
    assert Path.of(pupil).steps == 1


@pytest.mark.parametrize("reason", ["test", "off"])
def test_it_closes_but_waiting_words_are_still_stored(school_class, pupil, reason):
    ladder, client = next_ladder(pupil), client_for(pupil)
    assert "/my/climb/" in client.get("/my/").text
    if reason == "test":
        make_assignment(school_class, mode="test")
    else:
        school_class.my_climb = False
        school_class.save()
    assert "/my/climb/" not in client.get("/my/").text
    assert client.get("/my/climb/").status_code == 403
    assert client.get(ladder.get_absolute_url()).status_code == 302
    assert client.post("/api/v1/climb/next/").status_code == 403
    word = ladder.puzzle["key"][1]
    assert send(client, f"/api/v1/my/climb/{ladder.pk}/events/", word).status_code == 403
    assert send(Client(), "/api/v1/outbox/", word, ticket=ladder.ticket).json()["stored"]
    assert ClimbLadder.objects.get().state["ladder"][1] == word


def test_a_word_sent_twice_or_overtaken_is_stored_once(pupil):
    client = client_for(pupil)
    opened = client.post("/api/v1/climb/next/").json()
    assert client.post("/api/v1/climb/next/").json()["id"] == opened["id"]
    stale, url = ClimbLadder.objects.get(), f"/api/v1/my/climb/{opened['id']}/events/"
    first, again = (send(client, url, "zzq").json() for _ in range(2))
    assert first == again and first["verdict"]["tone"] == "error"
    assert log.board_of(ClimbLadder.objects.get()) == first | {"verdict": None}
    word = stale.puzzle["key"][1]
    log.append(stale, [new_event("word", word=word)])
    assert [entry["word"] for entry in ClimbLadder.objects.get().log] == ["zzq", word]


def test_a_full_log_does_not_trap_her(pupil, monkeypatch):
    monkeypatch.setattr(log, "MAX_ENTRIES", 2)
    ladder = next_ladder(pupil)
    log.append(ladder, [new_event("word", word=secrets.token_hex(2)) for _ in range(2)])
    assert next_ladder(pupil) != ladder


def test_treasures_follow_from_the_ladders_climbed():
    assert [Path(steps).found for steps in range(6)] == [0, 1, 1, 1, 2, 2]
    assert [Path(steps).ladders_to_go for steps in range(5)] == [1, 3, 2, 1, 3]
    assert (Path(11).land, Path(12).land, Path(72).land) == ("beach", "meadow", "beach")
    assert [count for _treasure, count in Path(73).shelf] == [2, *[1] * 23]


def test_the_teacher_sees_it_in_reports(teacher, school_class, pupil):
    finish(pupil, slips=3)
    missed = finish(pupil, slips=3)
    client = client_for(teacher)
    (line,) = client.get(f"/api/v1/classes/{school_class.pk}/climb/").json()
    assert (line["climbed"], line["words_asked"], line["words_right"]) == (2, 6, 0)
    assert line["level"] == missed.level - 1 == 1
    reports = client.get(f"/classes/{school_class.pk}/report/").text
    assert "Ladders climbed" in reports
    reports += client.get(f"/pupils/{pupil.pk}/report/").text
    assert "still to come back" in reports and "No work to report on" not in reports


def test_merging_exporting_and_erasing(teacher, pupil, classmate):
    for each in (pupil, classmate):
        finish(each)
        next_ladder(each)
    merge_pupils(pupil, classmate)
    exported = pupil_data(pupil, teacher)["my_climb"]
    assert [each["status"] for each in exported] == ["climbed", "open", "climbed", "withdrawn"]
    assert exported[0]["log"] and "ticket" not in exported[0]
    purge(begin_erasing_pupil(pupil))
    assert not ClimbLadder.objects.exists()
