"""`laddergram mark`."""

from argparse import ArgumentParser

from django.core.management.base import CommandError

from classroom.management.word_command import BAD_INPUT, CommandResult, Options, WordCommand
from ladders import Rules, Verdict, explain, mark, split_words, with_nonsense
from ladders.solving import read_ends, read_word


class Command(WordCommand):
    help = "Mark a ladder word by word, with Carroll's marks."
    level = "all"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("words", nargs="+", metavar="WORD", help="the ladder, start to end")
        parser.add_argument("--start", help="the word it must start on")
        parser.add_argument("--end", help="the word it must end on")
        parser.add_argument(
            "--nonsense", action="store_true", help="accept a chain's nonsense words"
        )
        super().add_arguments(parser)

    def answer(self, rules: Rules, options: Options) -> CommandResult:
        words, start, end = (
            split_words(" ".join(options["words"])),
            options["start"],
            options["end"],
        )
        if not words:
            raise CommandError("There is no word to mark.", returncode=BAD_INPUT)
        rules = with_nonsense(rules, words) if options["nonsense"] else rules
        if start and end:
            read_ends(rules, start, end)
        elif start or end:
            read_word(rules, start or end)
        verdict = mark(rules, words, start=start, end=end)
        data = {
            "valid": verdict.valid,
            "steps": verdict.steps,
            "par": verdict.par,
            "marks": verdict.marks,
            "full_marks": verdict.full_marks,
            "faults": verdict.faults,
            "words": [vars(word) for word in verdict.words],
        }
        return CommandResult(verdict.valid, data, _lines(rules, verdict))


def _lines(rules: Rules, verdict: Verdict) -> list[str]:
    lines, before = [], ""
    width = min(15, max(len(each.word) for each in verdict.words))
    for each in verdict.words:
        sentences = [str(explain(rules, before, each.word, fault)) for fault in each.faults]
        shown = "*" * len(each.word) if "blocked" in each.faults else rules.shown(each.word)
        lines.append(f"{shown:{width}}  {' '.join(sentences) or 'ok'}")
        before = each.word
    lines += [str(explain(rules, "", "", fault)) for fault in verdict.faults]
    par = "" if verdict.par is None else f" Par: {verdict.par}."
    lines.append(
        f"{'Right' if verdict.valid else 'Not right'}. Steps: {verdict.steps}.{par} "
        f"Marks: {verdict.marks} of {verdict.full_marks}."
    )
    return lines
