"""How each language inflects, as far as the word lists need to know.

A rule is a pattern for a whole word, and the forms to make of it, in which {0} is the pattern's
first group. Rules may overreach, as only the lexicon's words count. An irregular form (säuft,
soff) is listed itself.
"""

import re
from collections.abc import Iterator

FormRules = dict[str, str]

ENGLISH: FormRules = {
    # Plurals, verb forms and degrees. The same rule makes a doer (rapper) and a comparative.
    "(.+)": "{0}s {0}ed {0}ing {0}er {0}est",
    "(.+(?:[sxzo]|ch|sh))": "{0}es",
    "(.+)e": "{0}ed {0}ing {0}er {0}est",
    "(.+)ie": "{0}ying",
    "(.+[^aeiou])e?y": "{0}ies {0}ied {0}ier {0}iest",
    "(.*[aeiou])([^aeiouwxy])": "{0}{1}{1}es {0}{1}{1}ed {0}{1}{1}ing {0}{1}{1}er {0}{1}{1}est",
    "(.+)man": "{0}men",
    "(.+a)": "{0}e",
    "(.{3,})us": "{0}i",
    "(.{3,})um": "{0}a",
    # British and American spelling
    "(.+i)[sz](e|ed|es|ing|ation)": "{0}s{1} {0}z{1}",
}

_GERMAN_VERB = "{0}e {0}t {0}st {0}et {0}est {0}te {0}ete {0}end ge{0}t ge{0}et"
_GERMAN_PARTICLES = "ab|an|auf|aus|durch|ein|herum|hin|rein|rum|voll|zu"

GERMAN: FormRules = {
    # Cases, plurals and feminine nouns; adjectives' endings and degrees
    "(.+)": "{0}s {0}es {0}e {0}en {0}em {0}er {0}in {0}ste {0}este",
    "(.+e)": "{0}n {0}m {0}r {0}ste",
    "(.+)e": "{0}in",
    "(.+e[lr])": "{0}n",
    "(.+in)": "{0}nen",
    "(.+[iu]s)": "{0}se",
    "(.+)(?:um|us|a)": "{0}en",
    "(.*)a(u?[^aeiou]+)": "{0}ä{1}e {0}ä{1}er {0}ä{1}ste",
    "(.*)o([^aeiou]+)": "{0}ö{1}e {0}ö{1}er {0}ö{1}ste",
    "(.*)u([^aeiou]+)": "{0}ü{1}e {0}ü{1}er {0}ü{1}ste",
    # Verbs, from the infinitive and from the past
    "(.+)en": _GERMAN_VERB,
    "(.+e[lr])n": _GERMAN_VERB + " {0}nd",
    "(.+)e([lr])n": "{0}{1}e {0}{1}et {0}{1}est",
    "(.+t)e": "{0}est {0}et",
    f"({_GERMAN_PARTICLES})(.+?)(e?n)": "{0}ge{1}t {0}zu{1}{2} {0}zu{1}{2}de",
    # Swiss spelling
    "(.*)ß(.*)": "{0}ss{1}",
}

_FRENCH_PAST = "{0}ais {0}ait {0}aient {0}ant {0}ons"
_FRENCH_FUTURE = "{0}ai {0}as {0}a {0}ons {0}ez {0}ont {0}ais {0}ait {0}ions {0}iez {0}aient"
_FRENCH_ER = "{0}e {0}es {0}ent {0}ez {0}ions {0}iez {0}é {0}èrent"
_FRENCH_ER_HARD = (
    _FRENCH_PAST + " {0}ai {0}as {0}a {0}âmes {0}âtes {0}ât"
    " {0}asse {0}asses {0}assions {0}assiez {0}assent"
)


def _on(stem: str, templates: str) -> str:
    """The templates, with another stem in the place of {0}."""
    return templates.replace("{0}", stem)


def _stressed(stem: str) -> str:
    """The forms of a verb in -er whose stem changes before a silent e: crève, jette, noie."""
    return _on(stem, "{0}e {0}es {0}ent ") + _on(stem + "er", _FRENCH_FUTURE)


FRENCH: FormRules = {
    # Plurals and feminines
    "(.+)": "{0}s",
    "(.+[^e])": "{0}e",
    "(.+u)": "{0}x",
    "(.+a)i?l": "{0}ux",
    "(.+)([lnst])": "{0}{1}{1}e",
    "(.+)eu[rx]": "{0}euse",
    "(.+)teur": "{0}trice",
    "(.+)f": "{0}ve",
    "(.+)e": "{0}esse",
    # Verbs, from the infinitive; a noun in -er has its feminine here
    "(.+)er": f"{_FRENCH_ER} {_FRENCH_ER_HARD} {{0}}ère",
    "(.+)cer": _on("{0}ç", _FRENCH_ER_HARD),
    "(.+ge)r": _FRENCH_ER_HARD,
    "(.+)[eé]([^aeiouéè]+u?)er": _stressed("{0}è{1}"),
    "(.+e)([lt])er": _stressed("{0}{1}{1}"),
    "(.+)yer": _stressed("{0}i"),
    "(.+[ei]r)": _FRENCH_FUTURE,
    "(.+)ir": "{0}i {0}it {0}ît {0}îmes {0}îtes {0}irent "
    + _on("{0}iss", _FRENCH_PAST + " {0}e {0}ent {0}ez {0}ions {0}iez"),
    # The spelling of 1990
    "(.*)î(.*)": "{0}i{1}",
    "(.*)û(.*)": "{0}u{1}",
}

RULES = {"en": ENGLISH, "de": GERMAN, "fr": FRENCH}


def forms_of(word: str, rules: FormRules) -> Iterator[str]:
    """Every spelling that the rules make of the word. Most are no words."""
    for pattern, templates in rules.items():
        if match := re.fullmatch(pattern, word):
            yield from (template.format(*match.groups("")) for template in templates.split())
