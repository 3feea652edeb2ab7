"""The languages of the pages: one record each. See docs/languages.md.

The settings import this module, so it may use no model.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from ladders import FAULT_NAMES, Message

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, kw_only=True)
class TipLadders:
    """The examples of “How to solve”: shortest ladders of everyday words, which fit its text."""

    count: list[str]  # three letters differ, and three steps do it
    vowel: list[str]  # the vowel moves from third to second, through a word with both
    ends: list[str]  # five words
    detour: list[str]  # two letters differ, but it takes three steps


@dataclass(frozen=True, kw_only=True)
class SiteLanguage:
    """What the pages need of a language. The engine's record is in `ladders.languages`."""

    code: str
    name: str  # in the language itself
    lexicon_labels: dict[str, "StrOrPromise"]
    home_ladder: list[str]
    tip_ladders: TipLadders
    # Things, never qualities, so that no pair describes a child. No accents: any keyboard will do.
    password_words: str


_RECORDS = (
    SiteLanguage(
        code="en",
        name="English",
        lexicon_labels={
            "en": _("English (American spelling)"),
            "en-GB": _("English (British spelling)"),
        },
        home_ladder=["cold", "cord", "card", "ward", "warm"],
        tip_ladders=TipLadders(
            count=["boat", "beat", "best", "west"],
            vowel=["chin", "coin", "corn", "born"],
            ends=["late", "lane", "land", "lend", "send"],
            detour=["find", "kind", "king", "sing"],
        ),
        password_words=(
            "ant bat bell bus cab cat crab cup drum duck elf fish flag fox frog hat hen hill"
            " ink jam jet lamp leg map milk moon mug nest net pen pond ring sand ship sock star"
            " sun tent van web"
        ),
    ),
    SiteLanguage(
        code="de",
        name="Deutsch",
        lexicon_labels={"de": _("German")},
        home_ladder=["haus", "maus", "maul", "faul"],
        tip_ladders=TipLadders(
            count=["weil", "weit", "welt", "zelt"],
            vowel=["blut", "baut", "haut", "halt"],
            ends=["rose", "rohe", "rehe", "sehe", "sehr"],
            detour=["buch", "bach", "dach", "doch"],
        ),
        password_words=(
            "auto ball baum berg blume boot brot buch burg bus dach eis ente eule feder fisch"
            " gras hase haus heft hut igel insel kino lampe maus mond nest ofen regen ring rose"
            " salat sand sofa sonne tiger tor wal zug"
        ),
    ),
    SiteLanguage(
        code="fr",
        name="Français",
        lexicon_labels={"fr": _("French")},
        home_ladder=["lune", "dune", "dure", "dire", "lire"],
        tip_ladders=TipLadders(
            count=["lent", "vent", "vert", "vers"],
            vowel=["pris", "pois", "mois", "mots"],
            ends=["loin", "soin", "soit", "sort", "fort"],
            detour=["noir", "voir", "vois", "mois"],
        ),
        password_words=(
            "ami arbre avion bol bus cube dame film four fruit judo jour kiwi lac lama lapin"
            " lion lire livre loto mardi mer midi moto mur nid ours page panda parc piano pile"
            " radio robe rue sac sapin table tigre tomate"
        ),
    ),
)
SITE_LANGUAGES = {language.code: language for language in _RECORDS}


def active_language() -> str:
    """The code of the language that pages are being written in."""
    return get_language() or settings.LANGUAGE_CODE


def say(message: Message) -> str:
    """A sentence of the engine's, in the active language."""
    return message.render(gettext)


def fault_name(code: str) -> str:
    return say(FAULT_NAMES[code])
