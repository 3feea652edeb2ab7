"""Free play and the open tools. Typed words travel in bodies only, and none is stored."""

from typing import Any, cast

from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import exceptions
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from classroom.api.base import validate
from classroom.api.permissions import IsOpen
from classroom.api.play import serializers as shapes
from classroom.errors import Throttled
from classroom.models import Pupil, Viewer
from classroom.play import new_games, restrictions, tools
from classroom.play.game import Game, unseal
from classroom.play.stats import PlayTally, tally_of
from classroom.play.turns import take_turn
from classroom.play.words import open_rules
from ladders import Rules


class OpenView(APIView):
    permission_classes = [IsOpen]
    purpose = "search"

    @property
    def user(self) -> Viewer:
        return cast(Viewer, self.request.user) if self.request.user.is_authenticated else None

    def check_throttles(self, request: Request) -> None:
        if not restrictions.within_limit(request._request, self.user, self.purpose):
            raise Throttled(restrictions.TOO_MANY, retry_after=restrictions.WINDOW_SECONDS)

    def refuse_if_closed(self, game: Game | None = None) -> None:
        user = self.user
        if (
            reason := restrictions.why_game_closed(user, game)
            if game
            else restrictions.why_closed(user)
        ):
            raise exceptions.PermissionDenied(reason)


class Games(OpenView):
    @extend_schema(request=shapes.NewGameSerializer, responses=shapes.PlayTurnSerializer)
    def post(self, request: Request) -> Response:
        """Deal a game."""
        game = self._deal(validate(shapes.NewGameSerializer, request.data))
        self.refuse_if_closed(game)
        turn = take_turn(self.user, game)
        return Response({**turn, "tally": None})

    def _deal(self, asked: dict[str, Any]) -> Game:
        mode, lexicon = asked["mode"], asked["lexicon"]
        if mode == "daily":
            return new_games.daily_game(self.user, lexicon, asked["day"])
        if mode == "random":
            return new_games.random_game(self.user, lexicon, asked["length"], asked["difficulty"])
        self.refuse_if_closed()
        rules = {name: asked[name] for name in ("keep_accents", "avoid")}
        return new_games.pair_game(self.user, mode, lexicon, asked["start"], asked["end"], **rules)


class Moves(OpenView):
    purpose = "move"

    @extend_schema(
        request=shapes.PlayMoveSerializer,
        responses={
            200: shapes.PlayTurnSerializer,
            409: OpenApiResponse(description="Another player's or server's game: deal a new one."),
        },
    )
    def post(self, request: Request) -> Response:
        """Make one move. Sending it again gives the same answer, and counts nothing twice."""
        asked = validate(shapes.PlayMoveSerializer, request.data)
        game = unseal(asked.pop("game"), self.user)
        self.refuse_if_closed(game)
        return Response(take_turn(self.user, game, **asked))


class Stats(OpenView):
    purpose = "move"

    @extend_schema(request=shapes.PlayStatsQuestionSerializer, responses=shapes.PlayStatsSerializer)
    def post(self, request: Request) -> Response:
        """A pupil's stats from their account, or a guest's from the tally that is sent."""
        asked, user = validate(shapes.PlayStatsQuestionSerializer, request.data), self.user
        tally = tally_of(user) if isinstance(user, Pupil) else asked.get("tally") or PlayTally()
        stats = {"tally": tally, "figures": tally.figures(asked["today"])}
        return Response(shapes.PlayStatsSerializer(stats).data)


class ToolView(OpenView):
    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        self.refuse_if_closed()

    def rules(self, asked: dict[str, Any]) -> Rules:
        options = asked.keys() & {"lexicon", "common_only", "keep_accents"}
        return open_rules(self.user, **{name: asked[name] for name in options})


class Classics(ToolView):
    @extend_schema(parameters=[shapes.InLexiconSerializer], responses=shapes.OpenPuzzlesSerializer)
    def get(self, request: Request) -> Response:
        """Lewis Carroll's pairs. They are English, so other lexicons have none."""
        puzzles = new_games.classics(
            self.user, validate(shapes.InLexiconSerializer, request.query_params.dict())["lexicon"]
        )
        return Response(shapes.OpenPuzzlesSerializer({"puzzles": puzzles}).data)


class Solver(ToolView):
    @extend_schema(request=shapes.SolverQuestionSerializer, responses=shapes.SolverAnswerSerializer)
    def post(self, request: Request) -> Response:
        """The shortest ladders between two words, or why there is none."""
        asked = validate(shapes.SolverQuestionSerializer, request.data)
        solved = tools.solve(self.rules(asked), asked["start"], asked["end"], asked["avoid"])
        return Response(shapes.SolverAnswerSerializer(solved).data)


class Checker(ToolView):
    @extend_schema(
        request=shapes.CheckerQuestionSerializer, responses=shapes.CheckerAnswerSerializer
    )
    def post(self, request: Request) -> Response:
        """A verdict on every word of a pasted ladder."""
        asked = validate(shapes.CheckerQuestionSerializer, request.data)
        checked = tools.check(self.rules(asked), asked["ladder"])
        return Response(shapes.CheckerAnswerSerializer(checked).data)


class Explorer(ToolView):
    @extend_schema(
        request=shapes.ExplorerQuestionSerializer, responses=shapes.ExplorerAnswerSerializer
    )
    def post(self, request: Request) -> Response:
        """A word's neighbours, and the words farthest from it."""
        asked = validate(shapes.ExplorerQuestionSerializer, request.data)
        explored = tools.explore(self.rules(asked), asked["word"])
        return Response(shapes.ExplorerAnswerSerializer(explored).data)


class Longest(ToolView):
    @extend_schema(
        parameters=[shapes.LongestQuestionSerializer], responses=shapes.OpenPuzzlesSerializer
    )
    def get(self, request: Request) -> Response:
        """The ten longest ladders of one word length, through common words."""
        asked = validate(shapes.LongestQuestionSerializer, request.query_params.dict())
        puzzles = tools.longest(self.rules(asked), asked["length"])
        return Response(shapes.OpenPuzzlesSerializer({"puzzles": puzzles}).data)
