import pytest
from django.contrib.staticfiles import finders

from classroom.classes import codes, passwords
from classroom.classes.membership import add_pupils
from classroom.languages import SITE_LANGUAGES
from classroom.models import Pupil
from classroom.names.labels import distinct_names, short_names
from ladders import is_rude


def test_new_codes_have_no_look_alikes_and_survive_a_childs_typing(db):
    for code in (codes.new_class_code() for _ in range(50)):
        assert not set(code) & set("0O1IL2Z5S6G8BUV")
        assert codes.clean_code(f" {code[:3].lower()} - {code[3:]}\0") == code


@pytest.mark.parametrize(
    "code", ["7W47DM", "DFCK39", "M9WTFR", "CN7RRD", "3KKK3D", "CR4PDD", "W9NKR3"]
)
def test_a_code_that_suggests_a_rude_word_is_never_given(code):
    assert codes.suggests_rudeness(code)


@pytest.mark.parametrize("language", SITE_LANGUAGES)
def test_word_passwords_are_polite_plentiful_and_need_no_accents(language, school_class):
    assert len(passwords.word_passwords(language)) > 1000
    school_class.language = language
    for pupil in add_pupils(school_class, [("Sam",)] * 30):
        assert set(pupil.word_password.split()) < set(
            SITE_LANGUAGES[language].password_words.split()
        )
        assert pupil.word_password.isascii()
        assert not is_rude(pupil.word_password.replace(" ", ""))
        assert len(set(passwords.picture_password_of(pupil))) == 3


def test_every_picture_is_shipped():
    assert all(finders.find(picture.path) for picture in passwords.PICTURES)


def labels(naming, *names):
    pupils = [
        Pupil(pk=pk, **dict(zip(["first_name", "last_name", "school_id"], name, strict=False)))
        for pk, name in enumerate(names, 1)
    ]
    return list(naming(pupils).values())


def test_the_name_list_shows_only_as_much_of_a_surname_as_it_needs():
    names = [
        ("Zoë", "Park"),
        ("Sam", "Baker"),
        ("Sam", "Brown"),
        ("Sam", "de la Tour"),
        ("Sam", ""),
    ]
    assert labels(short_names, *names) == ["Zoë", "Sam Ba.", "Sam Br.", "Sam T.", "Sam"]


def test_the_name_list_numbers_pupils_rather_than_show_a_whole_surname():
    assert labels(short_names, ("Mei", "Li"), ("Mei", "Lu")) == ["Mei L. (1)", "Mei L. (2)"]
    assert labels(short_names, *[("Sam", "Baker")] * 2) == ["Sam B. (1)", "Sam B. (2)"]


def test_teachers_tell_namesakes_apart_by_school_id_or_by_number():
    with_ids = [("Sam", "Baker", "S1"), ("Sam", "Baker", "S2"), ("Ada", "Okafor", "S3")]
    assert labels(distinct_names, *with_ids) == ["Sam Baker (S1)", "Sam Baker (S2)", "Ada Okafor"]
    assert labels(distinct_names, *[("Sam", "Baker")] * 2) == ["Sam Baker (1)", "Sam Baker (2)"]
