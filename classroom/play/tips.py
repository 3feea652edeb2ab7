"""The tips of “How to solve”, with examples in the language of the words being played."""

from dataclasses import asdict

from django.utils.translation import gettext as _

from classroom.languages import SITE_LANGUAGES
from ladders import Rules


def solving_tips(rules: Rules) -> list[dict[str, object]]:
    """Each tip's title, text and example ladder."""
    ladders = asdict(SITE_LANGUAGES[rules.lexicon.language].tip_ladders)
    texts = {
        "count": (
            _("Count the letters that differ"),
            _(
                "“%(start)s” and “%(end)s” differ in three letters, so you need at least three "
                "steps. First try to put a letter of the end word in its place."
            ),
        ),
        "vowel": (
            _("Move the vowel early"),
            _(
                "The vowel is third in “%(start)s”, but second in “%(end)s”. Move it first, "
                "through a word with two vowels side by side: “%(second)s”."
            ),
        ),
        "ends": (
            _("Work from both ends"),
            _(
                "Stuck? Think backwards: “%(last_rung)s” is one step from “%(end)s”. Now look "
                "for a word where the two halves meet: “%(third)s”."
            ),
        ),
        "detour": (
            _("Allow a detour"),
            _(
                "“%(start)s” and “%(end)s” differ in only two letters, but no word joins them. "
                "Step aside to “%(second)s”, and the way opens."
            ),
        ),
    }
    return [
        {
            "title": title,
            "text": text % _words_by_role(rules, ladders[name]),
            "ladder": ladders[name],
        }
        for name, (title, text) in texts.items()
    ]


def _words_by_role(rules: Rules, ladder: list[str]) -> dict[str, str]:
    places = {"start": 0, "second": 1, "third": 2, "last_rung": -2, "end": -1}
    return {name: rules.shown(ladder[place]) for name, place in places.items()}
