"""What a pupil's name looks like, and where its first name ends."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal

NameOrder = Literal["first_last", "last_first"]

PARTICLE = re.compile(
    "af|al|bin|bint|da|das|de|del|della|dem|den|der|des|di|do|dos|du|el|ibn|la|las|le|los"
    r"|st\.?|te|ten|ter|van|vom|von|zu|zum|zur",
    re.IGNORECASE,
)
SUFFIX = re.compile(r"(?:[JS]n?r|II|III|IV)\.?")
SURNAME_OPENING = re.compile(r"[Od]['’][A-Z]")  # Not Mc: McKenzie is a first name too.
LIST_MARK = re.compile(r"^(?:[#(]?\d{1,4}\s?[.):-]?\s+|\(?\d{1,4}[.)]|[-*•·–—▪●○◦☐\uf0b7]\s*)")
REMARK = re.compile(r" \([^()]*\)$| <[^<>]*>$| \S+@\S+$")
# Exports put an apostrophe before these so that a spreadsheet does not run the cell.
FORMULA_GUARD = re.compile(r"^'(?=[=+@-])")
WORD = re.compile(r"[^\W\d_]+")
# How systems that hold only A to Z write these letters.
SPELT_OUT = str.maketrans(
    {"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa", "æ": "ae", "œ": "oe", "ø": "oe"}
)
UNSTRUCK = str.maketrans("øłđı", "oldi")
INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069]")


def tidy(cell: str) -> str:
    if cell.isascii() and cell.isalnum():  # Most cells of a large export.
        return cell
    spaced = " ".join(cell.split())
    return FORMULA_GUARD.sub("", unicodedata.normalize("NFC", INVISIBLE.sub("", spaced))).strip()


def bare_name(cell: str) -> str:
    """The name without list marks and remarks: '3. Zoë Park (new),' is 'Zoë Park'."""
    return REMARK.sub("", LIST_MARK.sub("", cell)).strip(" ,;")


def plain(text: str) -> str:
    """The text without case, accents or punctuation, as labels and names are compared."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+", unaccented))


def respelt(name: str, like: str) -> str:
    """A listed name, with the capitals and accents of the known one where the list has lost them.

    Like 'Zoë', 'ZOE' is 'Zoë'; like 'McKay', 'MCKAY-LUND' is 'McKay-Lund'.
    """
    one_case = name.isupper() or name.islower()
    if one_case and re.sub(r"\W", "", name.casefold()) == re.sub(r"\W", "", like.casefold()):
        return like
    if one_case and (like.isupper() or like.islower()):
        return name
    known = {
        plain(spelling): word
        for word in WORD.findall(like)
        for spelling in (word, word.lower().translate(SPELT_OUT), word.lower().translate(UNSTRUCK))
    }

    def respell(found: re.Match[str]) -> str:
        listed = found[0]
        word = known.get(plain(listed), "")
        adds_accents = word.isascii() and not listed.isascii()
        if one_case:
            return word if word and not adds_accents else listed.title()
        return word if listed.isascii() and not word.isascii() else listed

    return WORD.sub(respell, name)


def looks_like_name(cell: str) -> bool:
    name = bare_name(cell)
    return any(map(str.isalpha, name)) and not re.search(r"[\d@]", name)


def core_words(name: str) -> list[str]:
    return [w for w in name.split() if not PARTICLE.fullmatch(w) and not SUFFIX.fullmatch(w)]


def are_whole_names(cells: Sequence[str]) -> bool:
    return all(len(core_words(bare_name(text))) > 1 for text in cells)


def with_suffix_joined(cells: Sequence[str]) -> list[str]:
    """The cells of a typed line, with 'Jr.' put back after the last name that it belongs to."""
    joined: list[str] = []
    for text in cells:
        if joined and SUFFIX.fullmatch(text):
            last_comma_first = len(cells) == 3 and not are_whole_names(joined)
            joined[0 if last_comma_first else -1] += f" {text}"
        else:
            joined.append(text)
    return joined


def apparent_order(names: Sequence[tuple[str, str]], usual: NameOrder) -> tuple[NameOrder, bool]:
    """Which end the surnames are at, going by 'PARK', 'de la Tour' and "O'Brien", and if in doubt.

    One odd name must not turn a whole list round, so it takes a fifth of them to settle the order.
    An order other than the usual one stays in doubt unless most names show it.
    """
    leans = [_surname_signs(left, right) - _surname_signs(right, left) for left, right in names]
    at_left, at_right = sum(lean > 0 for lean in leans), sum(lean < 0 for lean in leans)
    lead = abs(at_left - at_right)
    if not lead or lead * 5 < len(names):
        return usual, bool(names)
    order: NameOrder = "last_first" if at_left > at_right else "first_last"
    return order, bool(at_left and at_right) or (order != usual and lead * 2 <= len(names))


def halves(name: str) -> tuple[str, str]:
    """The two ends of a whole name, before its order is known."""
    words, cut = name.split(), 1
    while cut < len(words) - 1 and PARTICLE.fullmatch(words[cut - 1]) and words[0].islower():
        cut += 1
    return " ".join(words[:cut]), " ".join(words[cut:])


def split_name(name: str, order: NameOrder) -> tuple[str, str]:
    """First name and last name. A comma overrules the order: it follows the surname."""
    before, comma, after = (part.strip() for part in name.partition(","))
    if comma and not SUFFIX.fullmatch(after):
        first, _, suffix = (part.strip() for part in after.partition(","))
        return first, f"{before} {suffix}".strip()
    words = name.replace(",", " ").split()
    if len(words) < 2:
        return name, ""
    if order == "last_first":
        cut = _surname_end(words)
        return " ".join(words[cut:]), " ".join(words[:cut])
    cut = _surname_start(words)
    return " ".join(words[:cut]), " ".join(words[cut:])


def splits_in_several_ways(name: str) -> bool:
    """Whether the surname's start is in doubt, as in 'Ana García López' and 'Mary Jane Smith'."""
    words = core_words(name)
    marked = "," in name or (any(map(_in_capitals, words)) and not name.isupper())
    return len(words) > 2 and not marked


def _in_capitals(word: str) -> bool:
    return word.isupper() and sum(map(str.isalpha, word)) > 1 and not SUFFIX.fullmatch(word)


def _surname_signs(part: str, rest: str) -> int:
    words = part.split()
    if not words:
        return 0
    # Two capitals are as likely initials (AJ), and a capitalised particle a first name (Al).
    capitals = _in_capitals(words[-1]) and len(words[-1]) > 2 and not rest.isupper()
    lower = words[0].islower() and not rest.islower()
    particle = PARTICLE.fullmatch(words[0]) and (lower or len(words) > 1)
    return int(capitals) + bool(particle or SURNAME_OPENING.match(part))


def _surname_start(words: list[str]) -> int:
    cut = len(words) - (2 if len(words) > 2 and SUFFIX.fullmatch(words[-1]) else 1)
    for index in range(1, cut):
        in_capitals = _in_capitals(words[index]) and _in_capitals(words[cut])
        if PARTICLE.fullmatch(words[index]) or (in_capitals and not words[0].isupper()):
            return index
    return cut


def _surname_end(words: list[str]) -> int:
    cut = 1
    while cut < len(words) - 1 and (
        PARTICLE.fullmatch(words[cut - 1])
        or (PARTICLE.fullmatch(words[cut]) and cut < len(words) - 2)
        or (_in_capitals(words[cut]) and not words[-1].isupper())
    ):
        cut += 1
    return cut
