from itertools import combinations

from classroom.classes.membership import add_pupils, bring_back, mark_as_left
from classroom.classes.passwords import PICTURES, reset_sign_in
from tests.factories import client_for, make_class, make_pupil

NAMES = [picture.name for picture in PICTURES]


def enrol(school_class, count):
    return add_pupils(school_class, [(f"Pupil {number}", "") for number in range(count)])


def picture_sets(school_class):
    return {frozenset(pupil.picture_password.split()) for pupil in school_class.pupils.all()}


def test_classmates_get_other_pictures_not_just_another_order(school_class):
    first = enrol(school_class, 110)[0]
    enrol(school_class, 109)
    [last_free] = picture_sets(school_class) ^ set(map(frozenset, combinations(NAMES, 3)))
    reset_sign_in(first)
    assert set(first.picture_password.split()) == last_free
    assert len(picture_sets(school_class)) == 219


def test_a_password_repeats_only_when_all_1320_are_taken(school_class):
    pupils = enrol(school_class, 1321)
    assert len({pupil.picture_password for pupil in pupils[:1320]}) == 1320
    assert len({pupil.word_password for pupil in pupils}) == 1321
    assert len(pupils[-1].picture_password.split()) == 3


def test_a_moved_pupil_gets_a_new_password_only_if_a_classmate_has_it(teacher, school_class, pupil):
    ben = make_pupil(school_class, "Ben", picture_password="cat car boat", word_password="ant bat")
    wrens = make_class(teacher, "Wrens")
    cem, card = make_pupil(wrens, "Cem"), pupil.card_token
    sent = {"pupils": [pupil.pk, ben.pk], "target": wrens.pk}
    page = client_for(teacher).post(f"/classes/{school_class.pk}/pupils/move/", sent, follow=True)
    assert page.content.decode().count("has a new password") == 1
    assert "Ada Okafor has a new password" in page.content.decode()
    pupil, ben, cem = wrens.pupils.all()
    assert (ben.picture_password, cem.picture_password) == ("cat car boat", "sun fish tree")
    assert len(picture_sets(wrens)) == len({p.word_password for p in (pupil, ben, cem)}) == 3
    assert pupil.card_token == card


def test_a_pupil_who_comes_back_gives_way_to_a_classmate_s_password(school_class, pupil, classmate):
    mark_as_left([pupil])
    assert bring_back([pupil]) == [pupil]
    assert len(picture_sets(school_class)) == 2


def test_the_teacher_is_told_of_a_stored_clash_and_no_card_changes(teacher, pupil, classmate):
    client, tab = client_for(teacher), f"/classes/{pupil.school_class_id}/pupils/"
    assert "same password: Ada Okafor, Ben Larsen." in client.get(tab).content.decode()
    assert len(picture_sets(pupil.school_class)) == 1
    client.post(f"/pupils/{pupil.pk}/reset/")
    assert "same password" not in client.get(tab).content.decode()
