import pytest

import ladders
from classroom.models import Site
from classroom.play import restrictions, tools
from tests.factories import COLD_WARM, client_for, climb, make_assignment
from tests.play.playing import Player, post

ASKED = {"lexicon": "en", "common_only": "on"}
TOOL_PAGES = ["/tools/solver/", "/tools/check/", "/tools/explore/", "/tools/longest/"]
PAIR_PAGES = ["/play/classics/", "/play/challenge/", "/play/challenge/?start=cold&end=warm"]
PLAY_PAGES = ["/play/", "/play/daily/", "/play/random/", "/play/how-to-solve/"]


def solving_statuses(client):
    pair = {"start": "cold", "end": "warm"}
    responses = [
        *map(client.get, TOOL_PAGES + PAIR_PAGES),
        client.post("/tools/solver/", {**ASKED, **pair}),
        post(client, "tools/solver", **pair),
        post(client, "tools/check", ladder="cold cord"),
        post(client, "tools/explore", word="cold"),
        post(client, "play/games", mode="challenge", **pair),
        post(client, "play/games", mode="classic", **pair),
        client.get("/api/v1/tools/longest/?length=3"),
        client.get("/api/v1/play/classics/"),
    ]
    return {response.status_code for response in responses}


def test_the_solver_gives_steps_count_ladders_a_picture_and_ways_onward(client):
    page = client.post("/tools/solver/", {**ASKED, "start": " COLD", "end": "warm"})
    solved = page.context["solved"]
    assert (solved.steps, solved.count, solved.ladders[0]) == (4, 4, COLD_WARM)
    assert "route-stop" in page.text
    for path in ("/play/challenge/", "/worksheet/", "/assign/"):
        assert f'href="{path}?start=cold&amp;end=warm&amp;lexicon=en' in page.text


def test_the_solver_takes_words_to_avoid_rarer_words_and_accents(client):
    def solved(**asked):
        return post(client, "tools/solver", **{"start": "cold", "end": "warm", **asked}).json()

    assert all("cord" not in ladder for ladder in solved(avoid=["cord"])["ladders"])
    assert solved(common_only=False)["count"] > solved()["count"]
    assert solved(lexicon="de", start="schon", end="schön", keep_accents=True)["steps"] == 1
    assert "same word" in solved(lexicon="de", start="schon", end="schön")["detail"]


def test_the_solver_says_why_there_is_no_ladder(client):
    page = client.post("/tools/solver/", {**ASKED, "start": "also", "end": "warm"})
    assert "also, alto, auto" in page.text
    assert "Play this ladder" not in page.text


def test_a_search_that_gives_up_says_so(client, monkeypatch):
    def give_up(*_asked):
        raise ladders.GaveUp(ladders.Message("stopped"))

    monkeypatch.setattr(ladders, "solve", give_up)
    page = client.post("/tools/solver/", {**ASKED, "start": "cold", "end": "warm"})
    assert "The search took too long" in page.text


@pytest.mark.parametrize("lexicon", ["en", "fr"])
@pytest.mark.parametrize(
    ("path", "typed"),
    [
        ("/tools/solver/", {"start": "FUCK", "end": "duck"}),
        ("/tools/solver/", {"start": "fuck", "end": ""}),
        ("/tools/solver/", {"start": "mare", "end": "rare", "avoid": "fuck, card"}),
        ("/tools/solver/", {"start": "mare", "end": "rare", "avoid": "fuck1"}),
        ("/tools/check/", {"ladder": "duck, fuck, luck"}),
        ("/tools/explore/", {"word": "fuck"}),
        ("/play/challenge/", {"start": "duck", "end": "fuck"}),
    ],
)
def test_no_page_repeats_a_rude_word(client, lexicon, path, typed):
    page = client.post(path, {**typed, "lexicon": lexicon})
    assert page.status_code == 200
    assert "fuck" not in page.text.lower()


def test_sensitive_words_are_counted_but_never_listed():
    def rules_with(words):
        return ladders.Rules(ladders.lexicon_from_words(words.split()))

    rules = rules_with("bill kill kilt bilt")
    assert rules.is_sensitive("kill")
    both = tools.solve(rules, "bill", "kilt")
    assert (both.count, both.ladders) == (2, [["bill", "bilt", "kilt"]])
    assert tools.explore(rules, "bill").neighbours == ["bilt"]
    longer = tools.solve(rules_with("bill kill kilt bell belt kelt"), "bill", "kilt")
    assert (longer.steps, longer.ladders) == (2, [["bill", "bell", "belt", "kelt", "kilt"]])
    assert len(longer.notes) == 2
    only = tools.solve(rules_with("bill kill kilt"), "bill", "kilt")
    assert (only.steps, only.ladders, only.playable) == (2, [], False)
    island = tools.solve(rules_with("bill kill most mast mist"), "bill", "most")
    assert "bill, ••••" in island.notes[-1]


def test_the_solver_names_a_typed_word_that_bars_the_way_but_not_one_the_class_avoids(
    client, pupil
):
    asked = {"start": "also", "end": "auto"}
    assert "alto" in post(client, "tools/solver", **asked, avoid=["alto"]).json()["notes"][0]
    pupil.school_class.avoid = ["alto"]
    pupil.school_class.save()
    assert "alto" not in post(client_for(pupil), "tools/solver", **asked).text


def test_printing_from_the_solver_keeps_the_words_to_avoid(client):
    page = client.post("/tools/solver/", {**ASKED, "start": "cold", "end": "warm", "avoid": "cord"})
    assert "&amp;avoid=cord" in page.text


@pytest.mark.parametrize(
    "text", ["\u0301", "\u200b", "%(word)s", "<b>", "İß", "a b", "-", "💥" * 40]
)
def test_odd_text_is_answered_or_refused(client, text):
    responses = [
        Player().deal().send("word", word=text),
        Player().deal().send("back", word=text),
        post(client, "play/games", mode="challenge", start=text, end="warm"),
        post(client, "tools/solver", start="cold", end="warm", avoid=[text]),
        post(client, "tools/explore", word=text),
        client.post("/tools/check/", {**ASKED, "ladder": f"{text} cold {text}"}),
        client.get("/play/challenge/", {"start": text, "end": text, "lexicon": text}),
    ]
    assert {response.status_code for response in responses} <= {200, 400}
    assert "<b>" not in responses[-1].text + responses[-2].text


def test_a_challenge_cannot_hand_over_a_sensitive_word(client):
    assert post(client, "play/games", mode="challenge", start="bill", end="kill").status_code == 400


def test_a_pasted_ladder_gets_a_verdict_on_every_word(client):
    checked = post(client, "tools/check", ladder="1. cold\n2. card → cxrd, ward; warm").json()
    faults = [word["faults"] for word in checked["words"]]
    assert faults == [[], ["many_changes"], ["not_a_word"], ["many_changes"], []]
    assert (checked["valid"], checked["marks"]) == (False, 0)
    assert post(client, "tools/check", ladder=" ".join(COLD_WARM)).json()["marks"] == 8


@pytest.mark.parametrize("text", ["cold", "cold " * 201, "cold " + "x" * 41])
def test_a_ladder_past_the_limits_is_refused(client, text):
    assert post(client, "tools/check", ladder=text).status_code == 400


def test_a_word_that_is_aloof_only_among_common_words_is_not_called_unreachable(client):
    def page(word, **fields):
        return client.post("/tools/explore/", {"word": word, "lexicon": "en", **fields}).text

    assert post(client, "tools/explore", word="music").json()["wider_level"] == "all"
    assert "aloof among common words" in page("music", common_only="on")
    assert "cannot reach it" not in page("music", common_only="on")
    assert "One step from “music”" in page("music")
    assert "cannot reach it" in page("rhythm", common_only="on")


def test_a_word_whose_neighbours_the_class_avoids_is_not_aloof(pupil):
    asked = {"word": "music", "common_only": False}
    pupil.school_class.avoid = post(client_for(None), "tools/explore", **asked).json()["neighbours"]
    pupil.school_class.save()
    explored = post(client_for(pupil), "tools/explore", **asked).json()
    assert (explored["aloof"], explored["neighbours"]) == (False, [])


def test_exploring_gives_neighbours_aloofness_and_the_farthest_words(client):
    assert post(client, "tools/explore", word="music").json()["aloof"]
    also = post(client, "tools/explore", word="also").json()
    assert (also["neighbours"], also["farthest"], also["farthest_steps"]) == (["alto"], ["auto"], 2)


def test_the_longest_ladders_come_longest_first_and_can_be_played(client):
    puzzles = client.get("/api/v1/tools/longest/?length=3").json()["puzzles"]
    pars = [puzzle["par"] for puzzle in puzzles]
    assert len(pars) == 10
    assert pars == sorted(pars, reverse=True)
    assert Player().deal(start=puzzles[0]["start"], end=puzzles[0]["end"]).turn["par"] > 5


def test_a_teacher_is_offered_to_assign_the_classics(client, teacher):
    assert "/assign/?classics=1" in client_for(teacher).get("/play/classics/").text
    assert "/assign/" not in client.get("/play/classics/").text


def test_nothing_solves_a_chosen_pair_for_a_pupil_until_the_test_is_handed_in(pupil):
    begun_before = Player(pupil).deal()
    test = make_assignment(pupil.school_class, mode="test")
    client = client_for(pupil)
    assert solving_statuses(client) == {403}
    assert begun_before.send("hint").status_code == 403
    assert {client.get(path).status_code for path in PLAY_PAGES} == {200}
    assert len(Player(pupil).deal("random").move("hint").ladder) == 2
    climb(test.puzzles.get(), pupil, "<hand_in>")
    assert solving_statuses(client) == {200}


def test_a_class_can_close_the_same_while_any_work_is_open(pupil):
    begun_before, client = Player(pupil).deal(), client_for(pupil)
    work = make_assignment(pupil.school_class)
    assert solving_statuses(client) == {200}
    pupil.school_class.closes_solver = True
    pupil.school_class.save()
    assert solving_statuses(client) == {403}
    assert client.get("/worksheet/").status_code == 403
    assert "finished your teacher’s ladders" in begun_before.send("hint").json()["detail"]
    assert "finished your teacher’s ladders" in client.get("/play/").text
    assert len(Player(pupil).deal("random").move("hint").ladder) == 2
    climb(work.puzzles.get(), pupil, "cord", "card", "ward", "warm")
    make_assignment(pupil.school_class, assigned_at=None)
    assert solving_statuses(client) == {200}


def test_a_dealt_game_is_closed_while_its_own_pair_is_set(pupil):
    player = Player(pupil).deal("random")
    key = Player(pupil)._take(player.send("give_up")).board["key"]
    make_assignment(pupil.school_class, [[rung["word"] for rung in key[::-1]]], mode="test")
    assert player.send("hint").status_code == 403


def test_the_administrator_can_close_everything_to_guests(client, pupil):
    guest = Player().deal()
    Site.objects.update(guests_allowed=False)
    assert solving_statuses(client) == {302, 401}
    assert {client.get(path).status_code for path in PLAY_PAGES} == {302}
    assert guest.send("look").status_code == 401
    assert solving_statuses(client_for(pupil)) == {200}


def test_guests_share_a_limit_by_address_which_spares_pupils(client, pupil, monkeypatch):
    monkeypatch.setitem(restrictions.A_MINUTE, "search", 2)
    answers = [post(client, "tools/explore", word="also") for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert answers[-1]["Retry-After"] == "60"
    assert client.get("/tools/solver/").status_code == 429
    assert client.get("/tools/solver/", REMOTE_ADDR="192.0.2.7").status_code == 200
    assert client_for(pupil).get("/tools/solver/").status_code == 200


def test_the_word_list_follows_the_class_or_the_language_until_one_is_chosen(client, pupil):
    def lexicon(client, **headers):
        return client.get("/play/", headers=headers).context["lexicon"]

    assert lexicon(client, accept_language="fr") == "fr"
    assert lexicon(client, accept_language="en-GB,en") == "en-GB"
    client.post("/play/lexicon/", {"lexicon": "de"})
    assert lexicon(client, accept_language="fr") == "de"

    pupil.school_class.lexicon = "fr"
    pupil.school_class.save()
    tablet = client_for(pupil)
    assert lexicon(tablet) == "fr"
    assert "lexicon" not in tablet.post("/play/lexicon/", {"lexicon": "de"}).cookies
    assert lexicon(tablet) == "de"


def test_words_to_avoid_go_from_the_solver_to_the_worksheet_and_the_assignment(school_class):
    client = client_for(school_class.teachers.get())
    avoid = "cord, corm, gold, sold, told, fold, mold, cola"
    asked = {**ASKED, "start": "cold", "end": "warm", "avoid": avoid}
    query = client.post("/tools/solver/", asked).context["query"]
    for path in ("/assign/", "/worksheet/"):
        assert f'value="{avoid}"' in client.get(f"{path}?{query}", follow=True).text


def test_a_lone_ladder_is_also_given_in_the_dictionary_s_spelling(client):
    asked = {**ASKED, "lexicon": "fr", "start": "mare", "end": "mere"}
    assert "mare › mère" in client.post("/tools/solver/", asked).text
