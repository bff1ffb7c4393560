"""The regions beside a page: the chat, the cheers, and the few words that the script shows by itself."""

from collections.abc import Sequence
from functools import lru_cache

from tui.browser.drawing import draw
from tui.browser.layout import Regions
from tui.model.flow import Flow
from tui.model.link import ChatLine
from tui.model.presenter import RoomPresenter, cached_per_room
from tui.model.talk import Voice

_LINES = 100
"""All that a room keeps."""


def talk_regions(flow: Flow) -> Regions:
    update, language, cheers = flow.update, flow.words.language, flow.cheers()
    return {
        **_chat_controls(language, flow.voice(), flow.preferences["sound"] == "off", update.chat_limit),
        "lines": _lines(flow.presenter, update.chat),
        "cheers": {str(cheer.number): draw("cheer", language, cheer) for cheer in cheers},
    }


@lru_cache(maxsize=1024)
def _chat_controls(language: str, voice: Voice | None, muted: bool, limit: int) -> Regions:
    return {
        "words": {"words": draw("words", language)},
        "opener": {"opener": draw("opener", language)} if voice else {},
        "sidehead": {"head": draw("side_head", language, muted)},
        "composer": {"form": draw("composer", language, voice, limit)} if voice else {},
    }


@cached_per_room
def _lines(presenter: RoomPresenter, chat: Sequence[ChatLine]) -> dict[str, str]:
    language = presenter.words.language
    return {str(one.number): draw("remark", language, one) for one in presenter.remarks(chat, _LINES)}
