"""The routes for word lists and clues."""

from classroom.api.base import route
from classroom.api.word_lists.views import Clues, WordLists

urlpatterns = [
    route("word-lists/", WordLists, "word-lists", get="list", post="create"),
    route("word-lists/<int:pk>/", WordLists, "word-list", get="retrieve", delete="destroy"),
    route("word-lists/<int:pk>/offer/", WordLists, "word-list-offer", post="offer"),
    route("word-lists/<int:pk>/words/", WordLists, "word-list-words", get="words"),
    route("clues/", Clues, "clues", get="list", post="create"),
    route("clues/<int:pk>/", Clues, "clue", delete="destroy"),
]
