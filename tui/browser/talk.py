"""The regions beside a page: the chat, the cheers, and the few words that the script shows by itself."""

from tui.browser.drawing import draw
from tui.browser.layout import Regions
from tui.model.flow import Flow

_LINES = 30


class TalkRegions:
    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._worded: object = None
        self._lines: dict[str, str] = {}

    def regions(self) -> Regions:
        flow, language = self._flow, self._flow.t.language
        voice, muted = flow.voice(), flow.preferences["sound"] == "off"
        return {
            "words": {"words": draw("words", language)},
            "opener": {"opener": draw("opener", language)} if voice else {},
            "sidehead": {"head": draw("side_head", language, muted)},
            "lines": self._chat(),
            "composer": {"form": draw("composer", language, voice, flow.update.chat_limit)} if voice else {},
            "cheers": {str(cheer.number): draw("cheer", language, cheer) for cheer in flow.cheers()},
        }

    def _chat(self) -> dict[str, str]:
        flow, update = self._flow, self._flow.update
        # Most updates are moves, which leave the chat as it was.
        worded = (update.chat, flow.t.language, update.room and update.room.names)
        if worded != self._worded:
            self._worded = worded
            language = flow.t.language
            self._lines = {str(one.number): draw("remark", language, one) for one in flow.chat(_LINES)}
        return self._lines
