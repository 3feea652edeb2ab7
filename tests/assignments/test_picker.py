from urllib.parse import urlencode

from django.http import QueryDict

from classroom.assignments.keys import key_notes
from classroom.assignments.picker import LadderPicker
from ladders import Rules, load_lexicon


def picked(**data):
    data = {"source": "suggest", "lexicon": "en", "level": "all", **data}
    picker = LadderPicker(QueryDict(urlencode(data)))
    return picker, picker.find() if picker.is_valid() else None


def test_the_same_form_finds_the_same_ladders_until_asked_again():
    picker, found = picked(count=4)
    seed = picker.cleaned_data["seed"]
    assert picked(count=4, seed=seed)[1] == found
    assert picked(count=4, seed=seed, again="")[1] != found


def test_the_button_of_an_unfamiliar_rung_searches_without_it():
    pair = {"source": "words", "start": "wheat", "end": "bread"}
    picker, found = picked(**pair)
    ((_ladder, notes),) = picker.with_notes(found)
    picker, found = picked(**pair, avoid="zoo", without=notes.unfamiliar[0])
    assert notes.unfamiliar[0] not in found.ladders[0].key
    assert picker.cleaned_data["avoid"] == ["zoo", notes.unfamiliar[0]]


def test_a_refusal_lands_in_the_form():
    picker, found = picked(source="classics", lexicon="de")
    assert found is None
    assert "English" in picker.non_field_errors()[0]


def test_a_field_out_of_sight_cannot_refuse_the_form():
    assert picked(start="x" * 99, count=1)[1].ladders


def test_a_rung_that_invites_a_rude_word_is_noted():
    assert key_notes(Rules(load_lexicon("en")), ["luck", "duck", "deck"]).risky[0] == "duck"
