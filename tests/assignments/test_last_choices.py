from classroom.models import Assignment
from tests.factories import client_for, make_class, make_teacher

CHOSEN = {
    "kind": "clue",
    "source": "suggest",
    "preset": "easy",
    "count": 5,
    "lexicon": "en-GB",
    "level": "everyday",
    "mode": "test",
    "help_level": "fill",
    "key_release": "now",
    "audience": "class",
    "title": "Friday",
    "due_at": "2099-01-05",
    "avoid": "toad",
}


def new_page(teacher, school_class, query=""):
    return client_for(teacher).get(f"/classes/{school_class.pk}/assignments/new/{query}")


def shown(page, *names):
    return [page.context["form"][name].value() for name in names]


def choose(teacher, school_class, **changes):
    address = f"/classes/{school_class.pk}/assignments/new/"
    assert client_for(teacher).post(address, CHOSEN | changes).status_code == 302


def test_the_form_remembers_choices_but_not_the_occasion(teacher, school_class):
    assert new_page(teacher, school_class).context["form"].open_folds() == set()
    choose(teacher, school_class)
    page = new_page(teacher, school_class)
    assert shown(page, "kind", "count", "mode", "lexicon") == ["clue", 5, "test", "en-GB"]
    assert shown(page, "title", "due_at", "avoid", "key_release") == ["", None, "", "hidden"]
    assert "They make this a test." in page.text
    assert page.context["form"].open_folds() == {"marks", "words"}
    for query in ("?afresh", "?start=cold&end=warm"):
        assert shown(new_page(teacher, school_class, query), "mode") == ["practice"]
    client_for(teacher).post(
        f"/api/v1/classes/{school_class.pk}/assignments/", {}, "application/json"
    )
    assert Assignment.objects.values_list("kind", "mode")[0] == ("carroll", "practice")


def test_her_other_classes_of_that_language_follow_until_they_have_their_own(teacher, school_class):
    other, german = make_class(teacher, "Wrens"), make_class(teacher, "Igel", lexicon="de")
    choose(teacher, school_class)
    assert shown(new_page(teacher, other), "count", "lexicon") == [5, "en"]
    assert shown(new_page(teacher, german), "count") == [3]
    choose(teacher, other, count=2)
    assert shown(new_page(teacher, school_class), "count") == [5]
    school_class.teachers.add(colleague := make_teacher("Novak"))
    assert shown(new_page(colleague, school_class), "count") == [3]
