"""A worksheet waits for its job as JSON."""

import json
from dataclasses import replace

from classroom.kinds import PHONICS
from classroom.printing.orders import Order
from classroom.printing.sheets import MAX_PAGES, Sheet, Worksheet, printed_ladder
from ladders import Rules, load_lexicon
from ladders.phonics.french import FRENCH_PHONICS


def test_a_chain_with_silent_letters_comes_back_as_it_was():
    rules = Rules(load_lexicon("fr"), graphemes=FRENCH_PHONICS.stages[3].graphemes)
    ladder = printed_ladder(PHONICS, rules, ["poule", "boule", "bouche"])
    assert ladder.rungs[0].silent
    worksheet = Worksheet((Sheet((ladder,)),), key=True)
    order = Order.for_worksheet(worksheet, MAX_PAGES)
    stored = replace(order, details=json.loads(json.dumps(order.details)))
    assert stored.contents() == worksheet
    assert stored.printout()
