"""How generated keys and hints read: `python -m bench.keys`. Docs: docs/word-lists.md.

`--show PRESET` prints a sample of keys to be read instead.
"""

import argparse
import time
from collections.abc import Callable
from random import Random

from ladders import LEXICONS, PRESETS, Rules, load_lexicon, neighbours, suggest
from ladders.hints import choose_hint
from ladders.languages import language_of
from ladders.word_facts import word_facts

SAMPLE = 200
CLASS_SET = 10  # keys asked for at a time
Key = list[str]


def rules_for(lexicon: str, level: str = "all") -> Rules:
    return Rules(load_lexicon(lexicon), level, fold_diacritics=not language_of(lexicon).has_accents)


def sample(rules: Rules, length: int, pars: range, seed: int = 0) -> list[Key]:
    """The keys of many small requests, spread evenly over the pars."""
    requests = range(SAMPLE // CLASS_SET)
    return [
        puzzle.key
        for at in requests
        for puzzle in suggest(rules, length, pars[at % len(pars)], count=CLASS_SET, seed=seed + at)
    ]


def preset_sample(lexicon: str, name: str, seed: int = 0) -> list[Key]:
    preset = next(each for each in PRESETS if each.name == name)
    pars = range(preset.steps, preset.steps + 1)
    return sample(rules_for(lexicon, preset.level), preset.length_in(lexicon), pars, seed)


def holding(keys: list[Key], words: frozenset[str]) -> int:
    return sum(not words.isdisjoint(key) for key in keys)


def mostly(keys: list[Key], test: Callable[[str], bool]) -> int:
    return sum(2 * sum(map(test, key)) > len(key) for key in keys)


def off_key_ladders(rules: Rules) -> list[tuple[Key, Key]]:
    """Keys, each with a beginning that leaves it by one everyday word."""
    random, found = Random(0), []
    for key in sample(rules, 4, range(4, 7)):
        begun = key[: random.randrange(1, len(key) - 1)]
        near = neighbours(rules_for(rules.lexicon.name, "everyday"), begun[-1])
        if others := sorted(set(near) - set(key)):
            found.append((key, [*begun, random.choice(others)]))
    return found


def report_hints(rules: Rules) -> None:
    ladders = off_key_ladders(rules)
    started = time.process_time()
    words = [choose_hint(rules, ladder, key[-1], key).word or "" for key, ladder in ladders]
    each = (time.process_time() - started) / len(words)
    rare = sum(rules.level_of(word) not in ("early", "everyday") for word in words)
    print(f"  hints off the key: {rare} of {len(words)} not everyday, {each * 1000:.2f} ms each")


def report(lexicon: str) -> None:
    rules = rules_for(lexicon)
    facts = word_facts(rules.lexicon)
    started = time.process_time()
    by_length = {length: sample(rules, length, range(3, 8)) for length in (3, 4, 5)}
    print(f"{lexicon}: {3 * SAMPLE} keys in {time.process_time() - started:.2f} s")
    for length, keys in by_length.items():
        print(
            f"  {length} letters, of {SAMPLE}:",
            f"{mostly(keys, facts.inflected.__contains__)} mostly inflected",
            f"({mostly(keys, lambda word: word in facts.inflected and word[-1] == 's')} in -s),",
            f"{holding(keys, facts.foreign)} foreign, {holding(keys, facts.literary)} literary,",
            f"{holding(keys, facts.advanced)} advanced; {len(set().union(*keys))} words",
        )
    for name in ("first", "growing"):
        keys = preset_sample(lexicon, name)
        print(
            f"  {name}, of {SAMPLE}: {holding(keys, facts.function_words)} with a function word;",
            f"{len(set().union(*keys))} words,",
            f"{len({frozenset((key[0], key[-1])) for key in keys})} pairs",
        )
    report_hints(rules)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lexicons", nargs="*", default=LEXICONS)
    parser.add_argument("--show", choices=[preset.name for preset in PRESETS])
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for lexicon in options.lexicons:
        if options.show:
            print("\n".join(map(" ".join, preset_sample(lexicon, options.show, options.seed))))
        else:
            report(lexicon)


if __name__ == "__main__":
    main()
