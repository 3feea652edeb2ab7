"""List the forms of blocked and sensitive words: python -m tools.wordlists.forms [LANGUAGE ...].

A form is a word of the shipped lexicon that a rule in form_rules.py makes from a listed word. It
belongs on that word's list, unless it is on the other one or in the language's *_innocent.txt.
"""

import argparse
import textwrap
from collections.abc import Iterable
from collections.abc import Set as AbstractSet
from pathlib import Path

from ladders import LEXICONS
from ladders.languages import language_of
from tools.wordlists import BUILDERS
from tools.wordlists.form_rules import RULES, FormRules, forms_of
from tools.wordlists.output import DATA, read_lexicon, read_words

HERE = Path(__file__).parent
LISTS = ("blocked", "sensitive")
HEADING = "# Forms of the words above, derived by tools/wordlists/forms.py.\n"


def derive(words: Iterable[str], rules: FormRules, among: AbstractSet[str]) -> dict[str, str]:
    """The forms of the words, and of those forms in turn, each with the word it was made from."""
    found: dict[str, str] = {}
    queue = sorted(words)
    for word in queue:
        for form in forms_of(word, rules):
            if form in among and form not in found:
                found[form] = word
                queue.append(form)
    return found


def innocent_words(language: str) -> set[str]:
    """Words that only look like a form of a listed word."""
    return read_words(HERE / f"{BUILDERS[language]}_innocent.txt")


def unlisted_forms(language: str, innocent: AbstractSet[str]) -> dict[str, dict[str, str]]:
    """For the blocked and the sensitive list, the forms it lacks and what each was made from."""
    lexicons = [name for name in LEXICONS if language_of(name).code == language]
    listed = {name: read_words(DATA / language / f"{name}.txt") for name in LISTS}
    words = set().union(*map(read_lexicon, lexicons)).difference(innocent, *listed.values())
    missing = {}
    for name in LISTS:
        missing[name] = derive(listed[name], RULES[language], words)
        words -= missing[name].keys()
    return missing


def add_forms(path: Path, forms: Iterable[str]) -> None:
    """Put the forms in a section of their own, at the end of the list."""
    above, _, below = path.read_text(encoding="utf-8").partition(HEADING)
    lines = below.splitlines()
    comments = [line for line in lines if line.startswith("#")]
    words = {word for line in lines if line not in comments for word in line.split()}.union(forms)
    section = textwrap.wrap(" ".join(sorted(words)), width=100)
    text = "\n".join([above.rstrip(), "", HEADING.rstrip(), *comments, *section, ""])
    path.write_text(text, encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.wordlists.forms",
        description="Show the forms of blocked and sensitive words that the lists lack.",
    )
    parser.add_argument(
        "languages", nargs="*", metavar="LANGUAGE", help=f"{', '.join(RULES)} (default: all)"
    )
    parser.add_argument("--write", action="store_true", help="add the forms to the lists")
    arguments = parser.parse_args()
    for language in arguments.languages:
        if language not in RULES:
            parser.error(f"unknown language {language!r}: choose from {', '.join(RULES)}")
    for language in arguments.languages or RULES:
        for name, forms in unlisted_forms(language, innocent_words(language)).items():
            for form, word in forms.items():
                print(f"{language} {name}: {form} (from {word})")
            if forms and arguments.write:
                add_forms(DATA / language / f"{name}.txt", forms)


if __name__ == "__main__":
    main()
