"""The chat in one reader's words, kept from one frame to the next, since most moves add nothing to it."""

from collections.abc import Sequence

from tui.model.flow import Flow
from tui.model.talk import Remark


class Remarks:
    """The same object for as long as they stay the same, so their rows are quick to look up."""

    def __init__(self, lines: Sequence[Remark]) -> None:
        self.lines = lines


class Heard:
    def __init__(self) -> None:
        self._remarks = Remarks(())
        self._source: object = None
        self._most = 0

    def latest(self, flow: Flow, most: int) -> Remarks:
        """At least this many, if there are."""
        t = flow.t
        source = (flow.update.chat, t.language, t.ascii_only, list(t.names.items()))
        if source != self._source or most > self._most:
            self._source, self._most, self._remarks = source, most, Remarks(flow.chat(most))
        return self._remarks
