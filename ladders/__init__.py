"""Word ladders: lexicons, solving, marking, helping and making puzzles. No Django in here."""

from ladders.dictation import confusions, offered_tiles
from ladders.errors import BadInput, GaveUp, LadderError, Message, NoPuzzle, Shape
from ladders.faults import FAULT_NAMES, FAULTS, LADDER_FAULTS, WORD_FAULTS, explain
from ladders.generate.chains import chains
from ladders.generate.clues import clue_ladders
from ladders.generate.dailies import classics, daily
from ladders.generate.picture_ladders import picture_ladders
from ladders.generate.puzzles import DIFFICULTIES, PRESETS, Preset, Puzzle, random_puzzle, suggest
from ladders.generate.spelling import (
    SpellingPlan,
    another_spelling_ladder,
    spelling_ladders,
    spelling_rules,
)
from ladders.generate.spelling_lists import SpellingList, spelling_lists
from ladders.grades import LEVELS, is_rude
from ladders.hints import Hint, StepHelp, choose_key, hint, key_help, risky_rungs, step_help
from ladders.imports.pasted_text import split_words
from ladders.imports.word_lists import LeftOut, WordListReport, read_word_list
from ladders.languages import LANGUAGES, LEXICONS
from ladders.lexicon import Lexicon, lexicon_from_words, load_lexicon
from ladders.library import LibraryLadder, library_ladders
from ladders.marking import Verdict, WordVerdict, against_par, check_word, full_marks, mark, score
from ladders.moves import Step, step
from ladders.nonsense import with_nonsense
from ladders.rules import MOVES, Rules
from ladders.runs import RUN
from ladders.solving import Solution, par, solve
from ladders.statistics import Farthest, Stats, farthest, hardest, neighbours, stats
from ladders.words import MAX_LETTERS, MIN_LETTERS, fold, normalize

__all__ = [
    "DIFFICULTIES",
    "FAULTS",
    "FAULT_NAMES",
    "LADDER_FAULTS",
    "LANGUAGES",
    "LEVELS",
    "LEXICONS",
    "MAX_LETTERS",
    "MIN_LETTERS",
    "MOVES",
    "PRESETS",
    "RUN",
    "WORD_FAULTS",
    "BadInput",
    "Farthest",
    "GaveUp",
    "Hint",
    "LadderError",
    "LeftOut",
    "Lexicon",
    "LibraryLadder",
    "Message",
    "NoPuzzle",
    "Preset",
    "Puzzle",
    "Rules",
    "Shape",
    "Solution",
    "SpellingList",
    "SpellingPlan",
    "Stats",
    "Step",
    "StepHelp",
    "Verdict",
    "WordListReport",
    "WordVerdict",
    "against_par",
    "another_spelling_ladder",
    "chains",
    "check_word",
    "choose_key",
    "classics",
    "clue_ladders",
    "confusions",
    "daily",
    "explain",
    "farthest",
    "fold",
    "full_marks",
    "hardest",
    "hint",
    "is_rude",
    "key_help",
    "lexicon_from_words",
    "library_ladders",
    "load_lexicon",
    "mark",
    "neighbours",
    "normalize",
    "offered_tiles",
    "par",
    "picture_ladders",
    "random_puzzle",
    "read_word_list",
    "risky_rungs",
    "score",
    "solve",
    "spelling_ladders",
    "spelling_lists",
    "spelling_rules",
    "split_words",
    "stats",
    "step",
    "step_help",
    "suggest",
    "with_nonsense",
]
