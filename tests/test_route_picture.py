from itertools import combinations, pairwise

from django.template.loader import render_to_string
from hypothesis import given
from hypothesis import strategies as st

from classroom.display.graph_layout import layers_of, places_of
from classroom.display.route_picture import MAX_SIDE_BY_SIDE, WORD_HEIGHT, route_picture

BY_CARD = ["cold", "cord", "card", "ward", "warm"]
BY_WORD = ["cold", "cord", "word", "ward", "warm"]
LONG_WAY = ["cold", "bold", "bald", "bard", "card", "ward", "warm"]


def test_ladders_share_the_words_that_they_have_in_common():
    picture = route_picture([BY_CARD, BY_WORD])
    assert sorted(stop.word for stop in picture.stops) == sorted({*BY_CARD, *BY_WORD})
    assert len(picture.links) == 6


def test_the_most_used_route_stands_out_and_is_drawn_heavier():
    picture = route_picture([BY_CARD, BY_WORD, BY_WORD, BY_WORD])
    links = {(link.before, link.word): link for link in picture.links}
    assert links["cord", "word"].thickness > links["cord", "card"].thickness
    assert {pair for pair, link in links.items() if link.on_first_route} == set(pairwise(BY_WORD))


def test_a_word_at_different_depths_is_drawn_once():
    picture = route_picture([BY_CARD, LONG_WAY])
    assert [stop.uses for stop in picture.stops if stop.word == "card"] == [2]


def test_words_taken_in_opposite_orders_make_no_loop():
    picture = route_picture([["cat", "cot", "cut", "hut"], ["cat", "cut", "cot", "hot", "hut"]])
    assert [stop.word for stop in picture.stops].count("cot") == 2


def test_crossings_that_can_be_avoided_are():
    edges = [(0, 1), (0, 2), (0, 3), (1, 6), (2, 4), (3, 5), (4, 7), (5, 7), (6, 7)]
    places, _ = places_of(layers_of(8, edges), edges, node_room=10, lane_room=5)
    assert sorted([1, 2, 3], key=places.get) == [
        {6: 1, 4: 2, 5: 3}[node] for node in sorted([4, 5, 6], key=places.get)
    ]


def test_routes_that_find_no_room_are_counted():
    picture = route_picture([["start", f"w{n}", "end"] for n in range(200)])
    assert (len(picture.routes), picture.left_out) == (MAX_SIDE_BY_SIDE, 200 - MAX_SIDE_BY_SIDE)


def test_one_very_long_way_round_is_left_out():
    picture = route_picture([BY_CARD, ["cold", *(f"w{n}" for n in range(30)), "warm"], BY_WORD])
    assert [list(route.words) for route in picture.routes] == [BY_CARD, BY_WORD]


def test_there_is_no_picture_of_nothing():
    assert route_picture([["cold"]]) is None


def test_the_picture_has_a_text_alternative_and_words_stay_text():
    html = render_to_string("site/route_picture.html", {"picture": route_picture([["<b>", "ab"]])})
    assert "&lt;b&gt;, ab" in html
    assert "<b>" not in html


middles = st.lists(st.sampled_from("abcdefghijkl"), unique=True, max_size=8)


@given(st.lists(middles, min_size=1, max_size=12), st.booleans())
def test_words_stay_inside_and_apart_and_every_step_is_drawn(middles, across):
    picture = route_picture([["start", *middle, "end"] for middle in middles], across=across)
    half_width, half_height = picture.word_width / 2, WORD_HEIGHT / 2
    for stop in picture.stops:
        assert half_width <= stop.x <= picture.width - half_width
        assert half_height <= stop.y <= picture.height - half_height
    for a, b in combinations(picture.stops, 2):
        assert abs(a.x - b.x) > picture.word_width or abs(a.y - b.y) > WORD_HEIGHT
    steps = {step for route in picture.routes for step in pairwise(route.words)}
    assert {(link.before, link.word) for link in picture.links} == steps
