"""From an assignment's row to the engine's rules."""

from collections.abc import Iterable
from operator import attrgetter

from classroom.models import Assignment, WordList
from ladders import Lexicon, Rules, load_lexicon
from ladders.caches import WeighedMemo
from ladders.stored_lexicon import StoredLexicon

MAX_MEMORY = 256_000_000  # bytes, for the own lists of one process
own_lexicons = WeighedMemo[StoredLexicon](MAX_MEMORY, attrgetter("memory"))


def own_lexicon(word_list_id: int) -> Lexicon:
    """Safe to cache, since a list's words never change and its id is never given again."""

    def make() -> StoredLexicon:
        word_list = WordList.objects.only("name", "language").get(pk=word_list_id)
        return StoredLexicon(word_list.name, word_list.language, word_list.text_of)

    return own_lexicons.get(word_list_id, make)


def rules_of(assignment: Assignment, key: Iterable[str] = ()) -> Rules:
    """The rules that answers are marked by. Pass the puzzle's key when there is one.

    The class's avoid-list counts as it now stands, but never against a key that is already set.
    """
    school_class = assignment.school_class
    if assignment.word_list_id:
        lexicon = own_lexicon(assignment.word_list_id)
    else:
        lexicon = load_lexicon(assignment.lexicon)
    allowed = {*school_class.allowed, *assignment.allowed}
    return Rules(
        lexicon,
        level=assignment.level,
        avoid={*school_class.avoid, *assignment.avoid}.difference(key, assignment.allowed),
        fold_diacritics=not assignment.keep_accents,
        allowed=allowed,
        moves=[*assignment.moves, *assignment.ladder_kind.own_moves],
        graphemes=assignment.graphemes,
        blends=assignment.blends,
        held_back=assignment.held_back,
    )


def usual_moves_of(assignment: Assignment) -> list[str]:
    kind = assignment.ladder_kind
    return kind.usual_moves(assignment.graphemes, assignment.lexicon, assignment.blends)
