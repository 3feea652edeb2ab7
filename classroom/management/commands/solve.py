"""`laddergram solve`."""

from argparse import ArgumentParser

from classroom.management.word_command import CommandResult, Options, WordCommand
from ladders import Rules, Solution, solve


class Command(WordCommand):
    help = "Find the shortest ladders between two words."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("start")
        parser.add_argument("end")
        parser.add_argument(
            "--prefer-everyday",
            action="store_true",
            help="take a longer way if it keeps to words that children know",
        )
        super().add_arguments(parser)

    def answer(self, rules: Rules, options: Options) -> CommandResult:
        solution = solve(
            rules, options["start"], options["end"], prefer_everyday=options["prefer_everyday"]
        )
        data = {
            "steps": solution.steps,
            "count": solution.count,
            "ladders": solution.ladders,
            "reason": solution.reason,
            "distance": solution.distance,
            "detours": solution.detours,
            "shortest_steps": solution.shortest_steps,
            "unfamiliar": solution.unfamiliar,
            "aloof": solution.aloof,
            "island": solution.island,
            "reopening": solution.reopening,
            "wider_level": solution.wider_level,
        }
        return CommandResult(solution.steps is not None, data, _lines(rules, solution))


def _lines(rules: Rules, solution: Solution) -> list[str]:
    shown = rules.shown
    explanation = [str(message) for message in solution.explanation]
    if solution.steps is None:
        return [
            f"No ladder leads from {shown(solution.start)} to {shown(solution.end)}.",
            *explanation,
        ]
    lines = [
        f"Steps: {solution.steps}. Detours: {solution.detours}. Ladders: {solution.count:,}.",
        *(" ".join(map(shown, ladder)) for ladder in solution.ladders),
    ]
    if solution.count > len(solution.ladders):
        lines.append(f"These are the first {len(solution.ladders)}.")
    if solution.unfamiliar:
        unfamiliar = ", ".join(map(shown, solution.unfamiliar))
        lines.append(f"Unfamiliar rungs in the first: {unfamiliar}.")
    return lines + explanation
