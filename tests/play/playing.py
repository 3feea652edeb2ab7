"""A player of the API, who keeps the game and the tally as a browser does."""

from tests.factories import client_for


def post(client, path, **body):
    return client.post(f"/api/v1/{path}/", body, content_type="application/json")


class Player:
    def __init__(self, user=None):
        self.client, self.tally, self.turn = client_for(user), None, None

    def deal(self, mode="challenge", **order):
        if mode == "challenge":
            order = {"start": "cold", "end": "warm", **order}
        return self._take(post(self.client, "play/games", mode=mode, **order))

    def send(self, action, **move):
        game = self.turn["game"]
        return post(self.client, "play/moves", game=game, tally=self.tally, action=action, **move)

    def move(self, action, **move):
        return self._take(self.send(action, **move))

    def type(self, *words):
        for word in words:
            self.move("word", word=word)
        return self

    def stats(self, today="2027-03-01"):
        answer = post(self.client, "play/stats", today=today, tally=self.tally).json()
        return {figure["label"]: int(figure["value"]) for figure in answer["figures"]}

    def _take(self, response):
        assert response.status_code == 200, response.content
        self.turn = response.json()
        self.board = self.turn["board"]
        self.ladder = [rung["word"] for rung in self.board["rungs"]]
        self.tally = self.turn["tally"] or self.tally
        return self
