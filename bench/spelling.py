"""Time spelling ladders for 20 words, in a new process each, so that no list or index is loaded.

python -m bench.spelling
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from time import process_time

from ladders import Rules, load_lexicon, spelling_ladders, spelling_lists

TARGET_SECONDS = 1.0
_GERMAN = """Fahrrad Frühstück Straße Zeitung Wohnung plötzlich fröhlich Schlüssel Geburtstag
nämlich vielleicht Wasser Sonne fliegen Zähne Bäume Freundschaft Käfer ziemlich Verkehr"""
_FRENCH = """beaucoup toujours maintenant école château oiseau famille pendant quelquefois attention
feuille grenouille montagne chanson poisson longtemps cœur fenêtre travail lentement"""


def cases() -> list[tuple[str, str, list[str]]]:
    lists = {each.name: list(each.words) for each in spelling_lists("en")}
    english = [
        (name, "en-GB", lists[name][::3][:20]) for name in ("year-2", "years-3-4", "years-5-6")
    ]
    return [*english, ("German", "de", _GERMAN.split()), ("French", "fr", _FRENCH.split())]


def time_plans(lexicon: str, words: list[str]) -> tuple[float, float, int]:
    """Processor seconds for the first plan and for a second, and how many words are answers."""
    began = process_time()
    rules = Rules(load_lexicon(lexicon))
    plan = spelling_ladders(rules, words, seed=1)
    between = process_time()
    spelling_ladders(rules, words, seed=2)
    return between - began, process_time() - between, len(plan.used)


def main() -> None:
    slowest = 0.0
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as processes:
        for name, lexicon, words in cases():
            cold, warm, used = processes.submit(time_plans, lexicon, words).result()
            print(f"{name}: {cold:.2f} s cold, {warm:.2f} s again; {used} of {len(words)} answers")
            slowest = max(slowest, cold)
    sys.exit(slowest > TARGET_SECONDS)


if __name__ == "__main__":
    main()
