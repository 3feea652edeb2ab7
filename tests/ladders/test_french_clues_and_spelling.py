"""What is particular to French clues and spelling ladders. Other files test what all share."""

import re
from itertools import pairwise

import pytest

from ladders import Rules, load_lexicon
from ladders.generate.clues import clue_for, clue_ladders, clued_spellings
from ladders.generate.spelling import spelling_ladders
from ladders.generate.spelling_lists import spelling_lists
from ladders.grades import grading

FRENCH = Rules(load_lexicon("fr"), "everyday", fold_diacritics=False)
CLUES = {word: clue_for(word, "fr") for word in clued_spellings("fr")}
LISTS = {each.name: each for each in spelling_lists("fr")}
# Twenty weeks of words such as pupils from CE1 to CM1 are set. Model-written.
WEEKS = """
maison école cahier maîtresse cartable récréation crayon tableau élève classe
toujours jamais beaucoup souvent pendant longtemps maintenant bientôt parfois ensuite
automne feuille champignon châtaigne écureuil forêt brouillard arbre branche pluie
famille frère sœur parents cousine grand-mère enfant bébé oncle fille
chambre cuisine fenêtre escalier armoire lampe jardin grenier fauteuil couloir
poisson dessert coussin poussin trousse ceinture leçon garçon glaçon citrouille
montagne campagne araignée baignoire ligne peigne agneau signal gagner cygne
guitare baguette pigeon nageoire girafe bougie village plage orange guirlande
manger chanter finir prendre venir partir regarder écouter chercher travailler
heureux joyeux gentille méchant curieux content rapide tranquille dangereux immense
hiver printemps saison semaine janvier juillet mercredi année matin soirée
boulanger pompier facteur médecin infirmière directeur musicien coiffeur fermier dentiste
cheval chevaux animaux oiseau grenouille éléphant chouette tortue mouton abeille
voiture camion avion bateau vélo voyage chemin route quartier magasin
attention addition solution question opération invitation émotion direction punition collection
corps doigt épaule ventre visage cheveux genou bouche oreille cœur
fromage légume chocolat confiture gâteau assiette fourchette bouteille repas fruit
rivière océan soleil nuage étoile tempête paysage désert planète lumière
lentement doucement vraiment aujourd’hui peut-être pourtant autour derrière plusieurs quelquefois
château chevalier princesse histoire aventure trésor personnage spectacle anniversaire bibliothèque
"""


def plan(words, rules=FRENCH, **options):
    return spelling_ladders(rules, words, **{"seed": 1} | options)


def test_clues_have_french_apostrophes_and_no_break_spaces():
    slip = re.compile("['\"]|[^\u00a0][?!:;»]|«[^\u00a0]")
    assert [clue for clue in CLUES.values() if slip.search(clue)] == []


def test_only_familiar_words_have_clues_and_no_clue_holds_a_sensitive_word():
    assert CLUES.keys() - grading("fr").levels.keys() == set()
    used = set(re.findall(r"\w+", " ".join(CLUES.values()).lower()))
    assert used & grading("fr").sensitive == set()


@pytest.mark.parametrize("words", ["pâte pâté", "côte côté", "ou où", "mur mûr", "mais maïs"])
def test_words_that_differ_by_an_accent_have_their_own_clues(words):
    one, other = words.split()
    assert CLUES[one] != CLUES[other]


def test_older_pupils_are_asked_for_words_beyond_the_early_ones():
    made = clue_ladders(FRENCH, 4, 5, count=10, seed=1)
    answers = [word for ladder in made for word in ladder.key[1:]]
    assert sum(FRENCH.level_of(word) == "everyday" for word in answers) >= 10  # of 50


@pytest.mark.parametrize("folds", [True, False])
@pytest.mark.parametrize("level", ["early", "everyday"])
def test_nine_in_ten_of_a_weeks_words_become_answers(level, folds):
    rules = Rules(FRENCH.lexicon, level, fold_diacritics=folds)
    weeks = [line.split() for line in WEEKS.strip().splitlines()]
    assert sum(map(len, weeks)) == 200
    assert sum(len(plan(week, rules).used) for week in weeks) >= 180


@pytest.mark.parametrize("name", LISTS)
def test_a_built_in_list_makes_ladders_with_a_clue_on_every_rung(name):
    words = LISTS[name].words
    assert len(set(words)) == len(words)
    made = plan(words)
    assert len(made.used) >= 0.9 * len(words)
    assert made.unknown + made.refused == []
    assert all(all(puzzle.clues) for puzzle in made.puzzles)


def test_a_word_with_an_apostrophe_or_a_hyphen_is_heard_and_spelt():
    joined = ["aujourd’hui", "peut-être", "quelqu'un"]
    made = plan([*joined, "gâteau"])
    assert (made.dictated, made.used, made.unknown) == (joined, ["gâteau"], [])


def test_a_word_without_its_accent_is_a_slip_that_no_ladder_teaches():
    made = plan(["gateau", "château"])
    assert (made.unknown, made.used) == (["gateau"], ["château"])


@pytest.mark.parametrize("seed", range(3))
def test_no_step_joins_the_two_sounds_of_ill(seed):
    made = plan(["fille", "bille", "famille", "oreille", "taille", "village"], seed=seed)
    steps = [pair for puzzle in made.puzzles for pair in pairwise(puzzle.key)]
    said_l = {"ville", "villa", "village", "mille"}
    both = [pair for pair in steps if all("ill" in word for word in pair)]
    assert both
    assert [pair for pair in both if (pair[0] in said_l) != (pair[1] in said_l)] == []


@pytest.mark.parametrize(("root", "word"), [("champ", "chambre"), ("mettre", "lettre")])
def test_a_shared_mute_ending_does_not_make_a_start(root, word):
    assert plan([word], steps=1).puzzles[0].key == [root, word]
