"""From the library to a class: a draft that is ready at once."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from classroom.assignments.library_ladders import as_puzzle, suits
from classroom.assignments.options import Options, create_assignment
from classroom.assignments.own_ladders import deal_soon
from classroom.assignments.rules import rules_of
from classroom.assignments.titles import unlike_others
from classroom.kinds import CLUE
from classroom.models import Assignment, SchoolClass, Teacher
from classroom.models.solutions import Recipe
from ladders import MOVES, LibraryLadder, Rules
from ladders.languages import language_of


def library_options(lexicon: str) -> dict[str, object]:
    """What an assignment needs in order to hold any ladder of the library, as after a swap."""
    return {
        "kind": CLUE.name,
        "lexicon": lexicon,
        "word_list": None,
        "level": "all",
        "moves": list(MOVES),
        "keep_accents": language_of(lexicon).has_accents,
    }


def class_rules(school_class: SchoolClass, lexicon: str = "") -> Rules:
    """The rules of a library ladder in this class, with the words that it avoids."""
    options = library_options(lexicon or school_class.lexicon)
    return rules_of(Assignment(school_class=school_class, **options))


@transaction.atomic
def draft_from_library(
    teacher: Teacher,
    school_class: SchoolClass,
    ladder: LibraryLadder,
    options: Options | None = None,
) -> Assignment:
    """A draft that needs no search. Name the "lexicon" if the ladder is not in the class's.

    The last word is the payoff, so it is hidden unless the options say otherwise.
    """
    given = {"hide_end": True, **(options or {})}
    given |= library_options(str(given.get("lexicon", school_class.lexicon)))
    if not (given.get("title") or given.get("own_ladders")):
        given["title"] = unlike_others(Assignment(school_class=school_class), ladder.title)
    assignment = create_assignment(teacher, school_class, given)
    if not suits(rules_of(assignment), ladder):
        message = _("“%(title)s” holds a word that %(name)s avoids. Choose another ladder.")
        raise ValidationError(message % {"title": ladder.title, "name": school_class.name})
    as_puzzle(ladder, assignment=assignment, position=1, recipe=Recipe(keeps_key=True)).save()
    deal_soon(assignment)
    return assignment
