"""Climbing a phonics chain: words are heard and built, or in a mixed chain read, by turns."""

from django.utils.translation import gettext as _

from classroom.display.board import BoardRung, HelpLevel
from classroom.display.chain_steps import change_in_words, sound_move_in_words
from classroom.display.tiles import tiles_of, with_silence
from classroom.kinds.climb import CheckedWord, Miss
from classroom.kinds.set_words import SetWordsClimb
from ladders import WordVerdict, is_rude, offered_tiles, step
from ladders.nonsense import is_nonsense
from ladders.reading import is_read, spoken_choices


class DictatedClimb(SetWordsClimb):
    """The pupil hears a word, and builds it from the tiles on offer; or sees it, and picks it."""

    def is_read(self, position: int) -> bool:
        return self.task.reading_steps and is_read(position)

    def check(self, position: int, word: str) -> CheckedWord:
        """A misread word is only that, and where nonsense is asked for, so is other nonsense."""
        checked = super().check(position, word)
        verdict = checked.verdict
        if "not_a_word" in verdict.faults:
            is_slip = is_nonsense(self.task.rules, self.task.key[position]) and not is_rude(word)
        else:
            is_slip = self.is_read(position) and "not_the_clue" in verdict.faults
        if not is_slip:
            return checked
        slip = WordVerdict(verdict.word, ["not_the_clue"], verdict.changed, verdict.move)
        return checked._replace(verdict=slip)

    def complete_rungs(self, rungs: list[BoardRung], help_level: str) -> None:
        super().complete_rungs(rungs, help_level)
        rules, key = self.task.rules, self.task.key
        for at in self.unanswered:
            if note := self._note(at, rungs[at].get("note", ""), help_level):
                rungs[at]["note"] = note
            rungs[at]["tiles"] = with_silence(rungs[at]["tiles"], rules, key[at])
        # By the key, since marking only a right answer as nonsense would give a test away.
        for rung, word in zip(rungs, key, strict=True):
            if is_nonsense(rules, word):
                rung["tiles"] = [{**tile, "nonsense": True} for tile in rung["tiles"]]
        if self.finished:
            return
        for at in self.asked:
            # The word to read, and the change that leads to it, spell out the word above.
            if self.task.is_test and self.is_read(at):
                rungs[at - 1]["final"] = True
        for at in self.unanswered[:1]:
            if self.is_read(at):
                tiles = tiles_of(key[at], key[at - 1], rules)
                choices = spoken_choices(rules, key[at - 1], key[at], seed=self.task.seed)
                rungs[at]["read"] = {"tiles": tiles, "choices": choices}
            else:
                rungs[at]["speak"] = key[at]

    def help_with_tiles(self, rungs: list[BoardRung], miss: Miss | None) -> None:
        rules, key = self.task.rules, self.task.key
        for at in () if self.finished else self.asked:
            rungs[at]["offered"] = offered_tiles(rules, key[at - 1], key[at], seed=self.task.seed)
        super().help_with_tiles(rungs, miss)

    def _note(self, position: int, usual: str, help_level: str) -> str:
        rules, before, word = self.task.rules, *self.task.key[position - 1 : position + 1]
        if self.is_read(position):
            note = change_in_words(rules.boxes(before), rules.boxes(word))
        elif help_level == HelpLevel.NONE or position in self.special_notes():
            note = usual
        else:
            note = sound_move_in_words(step(rules, before, word).move) or usual
        return f"{note} {_('A nonsense word!')}".strip() if is_nonsense(rules, word) else note
