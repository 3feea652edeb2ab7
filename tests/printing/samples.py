"""Ladders for the printing tests, written out so that they need no lexicon."""

from classroom.printing.sheets import PrintedLadder, PrintedRung, Sheet, Worksheet


def ladder(text, clues=(), **options):
    """Words are separated by spaces; "sh.i.p" is a word in sound boxes."""
    rungs = []
    for index, written in enumerate(text.split()):
        boxes = tuple(written.split(".") if "." in written else written)
        word = "".join(boxes)
        if "-" in word:
            word = word.replace("-e", "") + "e"
        if not rungs:
            rungs.append(PrintedRung(word, boxes))
            continue
        before = rungs[-1].boxes
        changed = [at for at, box in enumerate(boxes) if before[at : at + 1] != (box,)]
        if len(boxes) != len(before):
            move, changed = ("add", changed[:1]) if len(boxes) > len(before) else ("drop", [])
        else:
            move = "change" if len(changed) == 1 else "rearrange"
        rungs.append(
            PrintedRung(word, boxes, move, tuple(changed), clues[index - 1] if clues else "")
        )
    return PrintedLadder(tuple(rungs), **options)


def made_up(letters, words):
    """A ladder of any size. Its words mean nothing."""
    word, made = list("wmwmwmwmwmwmwmw"[:letters]), []
    for step in range(words):
        word[step % letters] = "abcdefghijklnopqrstuvxyz"[step % 24]
        made.append("".join(word))
    return ladder(" ".join(made))


def worksheet(*ladders, help="none", name="", link="", **options):
    return Worksheet((Sheet(ladders, help, name, link),), **options)


COLD = ladder("cold cord card ward warm", shortest_steps=4, shortest_count=4)
HEAD = ladder("head heal teal tell tall tail", shortest_steps=5, shortest_count=1)
HATE = ladder("hate have cave cove love", shortest_steps=3, shortest_count=2)
PIG = ladder("pig wig wag way say sty", shortest_steps=5, shortest_count=9)
CAT = ladder("cat cot dot dog", shortest_steps=3, shortest_count=2)
EYE = ladder("eye lye lie lid", shortest_steps=3, shortest_count=1)
SIX = (COLD, HEAD, HATE, PIG, CAT, EYE)
MOVES = ladder("cat cart card car arc", moves=("add", "drop", "rearrange"))
CLUED = ladder(
    "cat hat hot pot pet pen",
    [
        "You wear it on your head.",
        "The opposite of cold.",
        "You cook soup in it, on top of the stove, and it has a lid and two handles.",
        "An animal that lives with you.",
        "You write with it.",
    ],
    kind="clue",
    hide_end=True,
)
SHIP = ladder("sh.i.p ch.i.p ch.i.n b.i.n b.u.n", kind="phonics")
CAKE = ladder("c.a-e.k l.a-e.k l.i-e.k l.i-e.n l.oa.n", kind="phonics")
NIGHT = ladder("n.igh.t l.igh.t l.o.t l.o.ck", kind="phonics")
