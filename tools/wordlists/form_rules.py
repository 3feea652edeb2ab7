"""How each language inflects, as far as forms.py needs to know.

A rule is a pattern for a whole word, and the forms to make of it, in which {0} is the pattern's
first group. Rules may overreach, as only the lexicon's words count. An irregular form (säuft,
soff) is listed itself.
"""

FormRules = dict[str, str]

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

RULES = {"de": GERMAN}
