"""A small school with one of everything, made through the API as teachers and pupils would."""

from typing import Any

from tests.promises.visitor import Visitor
from tests.services.servers import Installation

Json = dict[str, Any]
TEACHER = {"name": "Ms Rivera", "email": "rivera@example.org", "password": "three unrelated words"}
NAMES = ["Ada Okafor", "Ben Larsen", "Chloé Martin", "Dev Patel", "Émile O'Neill"]
COLD_TO_WARM = {"source": "words", "start": "cold", "end": "warm"}


class School:
    def __init__(self, site: Installation) -> None:
        self.site = site
        self.teacher = Visitor(site)
        [(setup,)] = site.sql("SELECT setup_token FROM classroom_site")
        self.teacher.visit(f"/setup/{setup}/", **TEACHER)
        self.api = api = self.teacher.api
        asked = {"name": "Marks script", "current_password": TEACHER["password"]}
        self.token = api("tokens/", asked)["secret"]
        options = {"time_zone": "Europe/London", "sign_in": "words", "avoid": ["corm"]}
        self.robins = api("classes/", {"name": "Robins", **options})
        self.wrens = api("classes/", {"name": "Zaunkönige", "language": "de", "lexicon": "de"})
        self.path = f"classes/{self.robins['id']}/"
        self.ids: dict[str, int] = {}
        self.cards: dict[str, str] = {}
        self.pupils: dict[str, Visitor] = {}
        for name in NAMES:
            self._enrol(*name.split())
        owls = {"name": "Owls", "pupils": [self.ids["Ada"], self.ids["Chloé"]]}
        self.owls = api(self.path + "groups/", owls)["id"]
        self.assignments: dict[str, int] = {}

    def _enrol(self, first: str, last: str) -> None:
        fields = {"first_name": first, "last_name": last, "school_id": f"00{len(self.ids) + 1}"}
        pk = self.ids[first] = self.api(self.path + "pupils/", fields)["id"]
        [(token,)] = self.site.sql(f"SELECT card_token FROM classroom_pupil WHERE id = {pk}")
        self.cards[first] = f"/card/{token}/"
        self.pupils[first] = Visitor(self.site)
        self.pupils[first].visit(self.cards[first])

    def path_of(self, title: str) -> str:
        return f"assignments/{self.assignments[title]}/"

    def _wait_for_jobs(self, title: str) -> None:
        for job in self.api(self.path_of(title) + "jobs/"):
            ended = self.teacher.wait_for(f"jobs/{job['id']}/")
            assert ended["status"] == "done", ended

    def draft(self, title: str, ladders: Json | None, **options: Any) -> list[Json]:
        fields = {"title": title, **options, **({"ladders": ladders} if ladders else {})}
        self.assignments[title] = self.api(self.path + "assignments/", fields)["id"]
        self._wait_for_jobs(title)
        return self.api(self.path_of(title) + "puzzles/")

    def assign(self, title: str, ladders: Json, clues: Json | None = None, **options: Any) -> Json:
        """Returns the first ladder."""
        puzzle = self.draft(title, ladders, **options)[0]
        if clues:
            self.api(f"puzzles/{puzzle['id']}/clues/", {"clues": clues})
        self.api(self.path_of(title) + "assign/", {})
        self._wait_for_jobs(title)
        return puzzle

    def climb(self, name: str, puzzle: Json, moves: str) -> Json:
        return self.pupils[name].climb(puzzle["id"], *moves.split())


def _typed(words: str) -> Json:
    return {"source": "typed", "words": words.split()}


def _practice(school: School) -> None:
    """A clean climb, hints, an accepted word, paper with an override, and a pupil who moves."""
    puzzle = school.assign("Practice", COLD_TO_WARM, note="Take your time")
    path, dev = school.path_of("Practice"), school.ids["Dev"]
    school.climb("Ada", puzzle, "cord card ward warm")
    school.climb("Ben", puzzle, "cxld bold !back cord !hint !hint warm")
    school.climb("Chloé", puzzle, "coad")
    school.api(path + "accept/", {"word": "coad"})
    school.climb("Chloé", puzzle, "cord card ward warm")
    school.api(path + "paper/", {"pupil": dev, "words": "cord ward warm"})
    school.api(path + "marks/", {"pupil": dev, "override": 5, "comment": "Très bien, <b>Dev</b>"})
    school.climb("Émile", puzzle, "cord word ward warm")
    move = {"pupils": [school.ids["Émile"]], "target": school.wrens["id"]}
    school.api(school.path + "pupils/move/", move)


def _other_kinds(school: School) -> None:
    puzzle = school.assign("Test", _typed("love live like lake"), mode="test", hints=False)
    school.climb("Ada", puzzle, "live like lake !hand_in")
    school.climb("Ben", puzzle, "live lxke lake !hand_in")
    school.climb("Chloé", puzzle, "live !hand_in")
    school.climb("Dev", puzzle, "!hand_in")

    clues = {"pet": "Ms Rivera’s hamster is one"}
    puzzle = school.assign("Clues", _typed("hen pen pet pot hot"), clues, kind="clue")
    school.climb("Ada", puzzle, "pen pet pot hot")
    school.climb("Ben", puzzle, "ten pen !hint pot hot")

    chain = _typed("shop chop chip chin bin")
    puzzle = school.assign("Phonics", chain, kind="phonics", stage="digraphs")
    school.climb("Ada", puzzle, "chop chip chin bin")
    school.api(
        school.path_of("Phonics") + "paper/",
        {"pupil": school.ids["Ben"], "words": "chop chep chin bin"},
    )

    spelling = {"source": "spelling", "words": ["light", "night", "right"], "seed": 1}
    owls = {"whole_class": False, "groups": [school.owls], "group_help": {school.owls: "box"}}
    puzzle = school.assign("Spelling", spelling, due_at="2020-01-10T15:00", **owls)
    school.climb("Ada", puzzle, " ".join(puzzle["key"][1:]))

    suggested = {"source": "suggest", "length": 3, "steps": 3, "count": 1, "seed": 1}
    school.assign("Own ladders", suggested, own_ladders=True)
    dealt = school.api(school.path_of("Own ladders") + "puzzles/?own=true")
    puzzle = next(each for each in dealt if each["pupil"] == school.ids["Ben"])
    school.climb("Ben", puzzle, " ".join(puzzle["key"][1:]))

    words = school.api("word-lists/", {"name": "Aliens", "text": "zib\nzab\nzap\nvap\nqué"})
    pair = {"source": "words", "start": "zib", "end": "vap"}
    puzzle = school.assign("Own words", pair, word_list=words["id"])
    school.climb("Chloé", puzzle, "zab zap vap")

    school.draft("Draft", {"source": "words", "start": "cat", "end": "dog"})


def _free_play(school: School) -> None:
    ada = school.pupils["Ada"]
    turn = ada.api("play/games/", {"mode": "challenge", "start": "cat", "end": "dog"})
    for word in ("cot", "dot", "dog"):
        turn = ada.api("play/moves/", {"game": turn["game"], "action": "word", "word": word})


def finish_some_work(school: School) -> None:
    _practice(school)
    _other_kinds(school)
    _free_play(school)


def leave_some_work_unfinished(school: School) -> dict[str, Json]:
    """Returns, by title, the first answer to each."""
    half_way = school.assign("Half way", COLD_TO_WARM)
    school.climb("Ada", half_way, "cord !hint")
    school.climb("Ben", half_way, "cord")
    chain = school.assign("Half a chain", _typed("cat cot dot dog"), kind="phonics", stage="mdgock")
    school.climb("Chloé", chain, "cot")
    school.draft("Waiting", None)
    titles = ("Half way", "Half a chain")
    return {title: school.api(school.path_of(title) + "submissions/")[0] for title in titles}
