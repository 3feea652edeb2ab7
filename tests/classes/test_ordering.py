from classroom.models import Clue, Group, Teacher
from classroom.printing.class_sheets import class_cards
from tests.factories import (
    COLD_WARM,
    client_for,
    climb,
    make_class,
    make_pupil,
)

IN_ORDER = [
    *("adam", "Æsa", "Ämil", "Dana", "D'Arcy", "Elif", "Émile", "eva", "Łukasz", "Øyvind"),
    *("Weiß", "Weit", "Zoë", "анна", "Борис"),
]


def assert_in_order(page):
    text = page.content.decode().replace("&#x27;", "'")
    assert sorted(IN_ORDER, key=text.index) == IN_ORDER


def test_pupils_are_listed_as_in_a_dictionary(teacher, school_class, assignment):
    for name in reversed(IN_ORDER):
        climb(assignment.puzzles.get(), make_pupil(school_class, name, ""), *COLD_WARM[1:])
    client = client_for(teacher)
    for page in ("pupils", "pupils/export", "gradebook", "report"):
        assert_in_order(client.get(f"/classes/{school_class.pk}/{page}/"))
    assert_in_order(client.get(f"/join/{school_class.code}/"))
    assert_in_order(client.get(f"/api/v1/classes/{school_class.pk}/pupils/"))
    assert [card.name for card in class_cards(school_class, None, "").cards] == IN_ORDER
    assert [pupil.first_name for pupil in assignment.audience()] == IN_ORDER


def test_the_last_name_decides_between_first_names_that_differ_only_by_accents(school_class):
    names = ["Zoë de Vries", "Zoe Éluard", "zoe Park"]
    for name in reversed(names):
        make_pupil(school_class, *name.split(" ", 1))
    assert [pupil.full_name for pupil in school_class.pupils.all()] == names


def test_so_are_classes_groups_and_teachers(administrator):
    school_class = make_class(administrator)
    for number, name in enumerate(reversed(IN_ORDER)):
        make_class(administrator, name)
        Group.objects.create(school_class=school_class, name=name)
        Teacher.objects.create(email=f"{number}@example.org", name=name)
    for path in ("/classes/", "/admin/", f"/classes/{school_class.pk}/pupils/"):
        assert_in_order(client_for(administrator).get(path))


def test_so_are_a_teachers_clues(teacher):
    words = ["eau", "école", "effet", "œuf", "oie", "zèbre"]
    for word in reversed(words):
        Clue.objects.create(teacher=teacher, language="fr", word=word, text="Un mot")
    for path in ("/clues/", "/api/v1/clues/"):
        page = client_for(teacher).get(path).content.decode()
        assert sorted(words, key=page.index) == words
