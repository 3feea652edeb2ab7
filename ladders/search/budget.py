"""The time limit of a search."""

from time import monotonic, thread_time

from ladders.errors import GaveUp, Message, gettext_noop
from ladders.rules import Rules


class Budget:
    """The time that one question may take.

    A search that a busy server has kept waiting is not stopped before it has had a fair share
    of the processor, so an easy question never fails because of other people's.
    """

    SECONDS = 1.5
    __slots__ = ("_deadline", "_fair_until")

    def __init__(self, fair_share: float = 0.8) -> None:
        self._deadline = monotonic() + self.SECONDS
        self._fair_until = thread_time() + fair_share

    def is_spent(self) -> bool:
        return monotonic() > self._deadline and thread_time() > self._fair_until

    def check(self) -> None:
        if self.is_spent():
            raise gave_up()


def gave_up() -> GaveUp:
    template = gettext_noop(
        "The search was stopped because it took too long. Try other words or a smaller word list."
    )
    return GaveUp(Message(template))


def sweep_budget(rules: Rules) -> Budget:
    """The budget for work on a whole lexicon: more for a built-in one, known to end in time."""
    return Budget(Budget.SECONDS) if rules.lexicon.built_in else Budget()
